"""Multi-objective fuzzy clustering: MOGA, MOVGA and MOGA-SVM."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ggc.estimators.base import make_rng
from ggc.estimators.parameters import (
    COUNT,
    COUNT_OR_ZERO,
    FLAG,
    check_parameters,
    cluster_counts,
)
from ggc.estimators.results import FrontClusterer, in_label_order
from ggc.search.centres import squared_distances
from ggc.search.fronts.fuzzy_centres import (
    evolve_fuzzy_centres,
    i_index,
    memberships,
    svm_consensus,
)


class MOGA(FrontClusterer):
    """NSGA-II over fuzzy centres, after Bandyopadhyay, Maulik and Mukhopadhyay (2007).

    It minimizes the fuzzy c-means cost and the Xie-Beni index, with a fuzziness of 2, and the
    highest I index picks the answer. We had only a description of the papers, so the operators are
    our reconstruction. By default the starts are improved by k-means.

    Parameters
    ----------
    n_clusters : int or "auto"
        "auto" lets genomes vary in length (MOVGA).
    max_clusters : int, optional
        By default the root of the number of points, up to 50.
    svm : bool
        Let the front vote, and an SVM label the points that it disagrees on (MOGA-SVM).
    population, generations : int
    published : bool
        Leave the starting centres unimproved, and with "auto" minimize the clusters' summed fuzzy
        variance in place of the c-means cost. Give it more generations.
    random_state : int, RandomState or None

    Attributes
    ----------
    labels_, cluster_centers_ : ndarray
    memberships_ : ndarray of shape (n_samples, n_clusters)
        The chosen solution's fuzzy memberships. Each row sums to 1.
    pareto_front_ : ndarray of shape (n_solutions, n_objectives)
        The two objectives, both minimized.
    pareto_labels_ : ndarray of shape (n_solutions, n_samples)
    best_index_ : int
        The solution that was chosen.
    history_ : ndarray of shape (generations + 1, n_objectives)
        The lowest value of each objective in each generation.
    """

    def __init__(
        self,
        n_clusters: int | str = 2,
        *,
        max_clusters: int | None = None,
        svm: bool = False,
        population: int = 30,
        generations: int = 20,
        published: bool = False,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.max_clusters = max_clusters
        self.svm = svm
        self.population = population
        self.generations = generations
        self.published = published
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: None = None) -> Self:
        """Cluster the rows of X."""
        check_parameters(
            self, svm=FLAG, population=COUNT, generations=COUNT_OR_ZERO, published=FLAG
        )
        X, rng = self._validate(X), make_rng(self.random_state)
        front = evolve_fuzzy_centres(
            X,
            cluster_counts(self, X),
            population=self.population,
            generations=self.generations,
            published=self.published,
            rng=rng,
        )
        best = int(np.argmax([i_index(X, member.genome) for member in front.members]))
        chosen = front.members[best]
        labels = svm_consensus(X, front, chosen, rng) if self.svm else chosen.labels
        self._store_front(front, [member.labels for member in front.members], best)
        self._store(X, labels)
        self.cluster_centers_ = in_label_order(chosen.genome, labels)
        self.memberships_ = memberships(squared_distances(X, self.cluster_centers_)).T
        return self
