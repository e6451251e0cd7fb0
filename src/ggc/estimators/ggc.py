"""Genetic graph-based clustering, and its variant for topics."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.stats import rankdata
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ggc.estimators.affinities import adjacency_of, affinity_graph, check_affinities
from ggc.estimators.base import Clusterer, check_n_clusters, make_rng
from ggc.estimators.parameters import COUNT, COUNT_OR_ZERO, FLAG, POSITIVE, Span, check_parameters
from ggc.kernels.graph import Graph
from ggc.kernels.objectives import OBJECTIVES
from ggc.search.memetic import Evolution, evolve_partition
from ggc.search.neighbour_graph import neighbour_graph
from ggc.search.neighbours import Points
from ggc.search.points.clustering import MAX_SAMPLES, cluster_points
from ggc.search.points.contest import GENERATIONS
from ggc.search.points.sample import Scaling
from ggc.search.published import evolve_published

_GRAPH_GENERATIONS = 50
_MOST_COUNTS_SEARCHED = 9  # where every k needs a search of its own


class GGC(Clusterer):
    """Genetic graph-based clustering of points or graphs, after Menéndez et al. (2014).

    On points, the default goes beyond the paper. Cuts of spanning trees seed a genetic search
    for normalized cuts, those seed Gaussian mixtures, and a selector trained on generated data
    chooses among them all. Columns of unlike spread are also tried standardized.

    A graph, or any other `affinity`, `objective` or `published`, gets one genetic search on one
    graph. The published form is ``GGC(k, affinity="rbf", published=True)``.

    Parameters
    ----------
    n_clusters : int or "auto"
        "auto" finds from 2 to 100 clusters in points. On a graph, modularity elects.
    metric : str or callable
        A distance that scikit-learn knows, such as "euclidean", "cosine" or "manhattan".
    affinity : {"neighbors", "rbf", "precomputed"}
        Weigh neighbour links by the local scale, or by exp(-d²/2σ²). With "precomputed", X is a
        square matrix of similarities. A networkx graph needs no setting.
    objective : {"auto", "ncut", "modularity", "knn_mincut", "wcc"}
        On a graph, "auto" is "ncut" if k is given and "modularity" if not. In the published
        search it is "knn_mincut".
    published : bool
        Use the published operators alone, where the default search refines every child.
    encoding : {"label", "medoid"}
        The published search's encoding.
    init : {"random", "grown"}
        The published search's starts. Those grown from random seeds do far better.
    n_neighbors : int
        Links per point, where one graph is searched.
    sigma : float, optional
        The width for "rbf". By default, the median distance to the 7th neighbour.
    population : int, optional
        Where one graph is searched. By default 6, or 200 in the published search.
    generations : int, optional
        By default 12 on points, 50 on one graph and 2,000 in the published search. A memetic
        generation is one refined child. A search stops early when it stagnates.
    max_samples : int
        The default route clusters larger data through a sample of this size.
    n_jobs : int, optional
        Threads; -1 is one per core. The result does not depend on it.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_ : ndarray
        One cluster per row or node, numbered from 0 in order of appearance.
    n_clusters_ : int
    objective_ : str
        The objective that produced the labels.
    history_ : ndarray
        The genetic search's best fitness in each generation, from that of the best start on.
        Where the selector chooses, it is that of the normalized cut, 1 - ncut / k.
    standardized_ : bool
        Whether the clusters were found in standardized columns.

    Examples
    --------
    >>> from sklearn.datasets import make_moons
    >>> X, _ = make_moons(300, noise=0.05, random_state=0)
    >>> GGC(random_state=0).fit(X).n_clusters_
    2
    """

    def __init__(
        self,
        n_clusters: int | str = "auto",
        *,
        metric: str = "euclidean",
        affinity: str = "neighbors",
        objective: str = "auto",
        published: bool = False,
        encoding: str = "label",
        init: str = "random",
        n_neighbors: int = 10,
        sigma: float | None = None,
        population: int | None = None,
        generations: int | None = None,
        max_samples: int = MAX_SAMPLES,
        n_jobs: int | None = -1,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.affinity = affinity
        self.objective = objective
        self.published = published
        self.encoding = encoding
        self.init = init
        self.n_neighbors = n_neighbors
        self.sigma = sigma
        self.population = population
        self.generations = generations
        self.max_samples = max_samples
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        """Cluster the rows of an array, DataFrame or sparse matrix, or the nodes of a graph."""
        self._check_parameters()
        adjacency = adjacency_of(X)
        self._on_graph = adjacency is not None or self.affinity == "precomputed"
        X = self._validate(X if adjacency is None else adjacency)
        graph = affinity_graph(X) if self._on_graph else None
        k = None
        if self.n_clusters != "auto":
            k = check_n_clusters(self.n_clusters, X, distinct=graph is None)
        rng = make_rng(self.random_state)
        self._scaling: Scaling | None = None

        if graph is not None:
            labels = self._evolve(graph, k, rng).labels
        elif (self.affinity, self.objective, self.published) == ("neighbors", "auto", False):
            labels = self._select(X, k, rng)
        else:
            labels = self._evolve(self._link(X), k, rng).labels
        self.standardized_ = self._scaling is not None
        self._store(X[:0] if self._on_graph else self._rescale(X), labels)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Give each new point the cluster of the nearest fitted one.

        After a fit on a graph, a row of X holds an item's affinities to the fitted items, and
        the item joins the cluster to which they add up highest.
        """
        check_is_fitted(self)
        if not self._on_graph:
            return super().predict(X)
        adjacency = adjacency_of(X)
        X = self._validate(X if adjacency is None else adjacency, reset=False)
        check_affinities(X)
        members = sparse.eye_array(self.n_clusters_, format="csr")[self.labels_]
        return np.ravel((X @ members).argmax(axis=1))

    def _check_parameters(self) -> None:
        check_parameters(
            self,
            n_clusters=(COUNT, "auto"),
            affinity=("neighbors", "rbf", "precomputed"),
            objective=("auto", *OBJECTIVES),
            published=FLAG,
            encoding=("label", "medoid"),
            init=("random", "grown"),
            n_neighbors=COUNT,
            sigma=(None, POSITIVE),
            population=(None, Span(2, whole=True)),
            generations=(None, COUNT_OR_ZERO),
            max_samples=Span(100, whole=True),
        )
        if self.metric == "precomputed":
            raise ValueError(
                'metric="precomputed" is not supported. Turn the distances into similarities '
                'and set affinity="precomputed".'
            )
        if self.sigma is not None and self.affinity != "rbf":
            raise ValueError(f'sigma={self.sigma} has no effect unless affinity="rbf".')
        if not self.published and (self.encoding, self.init) != ("label", "random"):
            raise ValueError("encoding and init have no effect unless published=True.")

    def _select(self, X: Points, k: int | None, rng: np.random.Generator) -> np.ndarray:
        found = cluster_points(
            X,
            k,
            rng,
            metric=self.metric,
            generations=GENERATIONS if self.generations is None else self.generations,
            max_samples=self.max_samples,
            n_jobs=self.n_jobs,
        )
        self.objective_, self.history_ = found.objective, found.history
        self._scaling = found.scaling
        return found.labels

    def _link(self, X: Points) -> Graph:
        sigma: Any = (self.sigma or "median") if self.affinity == "rbf" else None
        return affinity_graph(
            neighbour_graph(
                X, self.n_neighbors, metric=self.metric, sigma=sigma, n_jobs=self.n_jobs
            )
        )

    def _evolve(
        self, graph: Graph, k: int | None, rng: np.random.Generator, **options: Any
    ) -> Evolution:
        published = self.published
        usual = "knn_mincut" if published else "ncut" if k else "modularity"
        self.objective_ = usual if self.objective == "auto" else self.objective
        elects_freely = self.objective_ == "modularity" and not published
        most = max(2, len(graph.degrees)) if elects_freely else _MOST_COUNTS_SEARCHED
        if self.population is not None:
            options["population"] = self.population
        if self.generations is not None:
            options["generations"] = self.generations
        if published:
            options |= {"encoding": self.encoding, "start": self.init}
        else:
            options["patience"] = options.setdefault("generations", _GRAPH_GENERATIONS) // 2
        evolution = (evolve_published if published else evolve_partition)(
            graph,
            k or (2, most),
            objective=self.objective_,
            salience=self._salience(graph),
            seed=int(rng.integers(2**31)),
            **options,
        )
        self.history_ = evolution.history
        return evolution

    def _salience(self, graph: Graph) -> np.ndarray | None:
        return None

    def _rescale(self, points: Points) -> Points:
        return self._scaling.apply(points) if self._scaling else points

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.affinity == "precomputed"
        return tags


class GTC(GGC):
    """Genetic text clustering, after Menéndez (2014): GGC with a hub for every cluster.

    The fitness is multiplied by the summed salience of each cluster's most salient vertex, over
    that of the k most salient vertices. The thesis's formula is not known to us; this one is our
    reconstruction. Salience is the weighted degree.

    It is meant for graphs with hubs, such as those of concepts. On points, the search starts from
    GGC's partition. Parameters and attributes are those of `GGC`.
    """

    def _select(self, X: Points, k: int | None, rng: np.random.Generator) -> np.ndarray:
        start = super()._select(X, k, rng)
        graph = self._link(self._rescale(X))
        return self._evolve(graph, int(start.max()) + 1, rng, starts=[start]).labels

    def _salience(self, graph: Graph) -> np.ndarray:
        # A neighbour graph has no true hubs. Ranks keep chance peaks from splitting a cluster.
        as_published = self._on_graph or self.published
        return graph.degrees if as_published else rankdata(graph.degrees)
