"""MOGA's search over the centres of fuzzy clusters, with a fuzziness of 2."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist
from sklearn.metrics.cluster import contingency_matrix
from sklearn.svm import SVC

from ggc.search.centres import lloyd, nearest_centres, spread_centres, squared_distances
from ggc.search.fronts.pareto_search import Front, Member, nsga2

_CROSSOVER = 0.8
_START_STEPS = 5
_SURE_MEMBERSHIP = 0.5
_MAX_TRAINING_POINTS = 2000


def memberships(squares: np.ndarray) -> np.ndarray:
    """Turn a centre-by-point table of squared distances into fuzzy c-means memberships."""
    closeness = 1 / (squares + 1e-200)
    return closeness / closeness.sum(axis=0)


def fixed_k_costs(points: np.ndarray, centres: np.ndarray) -> tuple[float, float]:
    """Return the fuzzy c-means cost J_m and the Xie-Beni index."""
    squares = squared_distances(points, centres)
    cost = np.vdot(memberships(squares) ** 2, squares)
    return cost, cost / (len(points) * pdist(centres, "sqeuclidean").min(initial=np.inf))


def variable_k_costs(points: np.ndarray, centres: np.ndarray) -> tuple[float, float]:
    """Return the summed fuzzy variance of the clusters and the Xie-Beni index."""
    squares = squared_distances(points, centres)
    shares = memberships(squares)
    scatters = np.einsum("ij,ij,ij->i", shares, shares, squares)
    separation = len(points) * pdist(centres, "sqeuclidean").min()
    return (scatters / shares.sum(axis=1)).sum(), scatters.sum() / separation


def i_index(points: np.ndarray, centres: np.ndarray) -> float:
    """Return the I index with exponent 1 (Maulik and Bandyopadhyay, 2002). Higher is better."""
    spread = np.sqrt(squared_distances(points, centres).min(axis=0)).sum()
    total = np.linalg.norm(points - points.mean(axis=0), axis=1).sum()
    return total / spread * pdist(centres).max(initial=0) / len(centres) if spread else np.inf


def evolve_fuzzy_centres(
    points: np.ndarray,
    counts: range,
    *,
    population: int,
    generations: int,
    published: bool,
    rng: np.random.Generator,
) -> Front:
    """Evolve sets of centres whose size is in `counts`. Each takes a step of fuzzy c-means."""
    points = np.asfortranarray(points)
    costs = variable_k_costs if published and len(counts) > 1 else fixed_k_costs

    def evaluate(centres: np.ndarray) -> Member | None:
        labels = nearest_centres(points, centres)
        if len(centres) not in counts or not np.bincount(labels, minlength=len(centres)).all():
            return None
        return Member(centres, labels, costs(points, centres))

    def step(centres: np.ndarray) -> np.ndarray:
        weights = memberships(squared_distances(points, centres)) ** 2 + 1e-200
        return weights @ points / weights.sum(axis=1, keepdims=True)

    def breed(mother: Member, father: Member) -> Member | None:
        centres = mother.genome.copy()
        if rng.random() < _CROSSOVER:
            cut = rng.integers(min(len(centres), len(father.genome)))
            centres = np.concatenate([centres[:cut], father.genome[cut:]])
        # A centre moves part of the way to a random point, which suits data of any origin.
        mutant = rng.integers(len(centres))
        centres[mutant] += rng.random() ** 3 * (points[rng.integers(len(points))] - centres[mutant])
        centres = step(centres)
        return evaluate(centres[np.argsort(centres[:, widest])])

    # Genomes are sorted along one feature, so that crossing them exchanges a region.
    widest = points.var(axis=0).argmax()
    starts = []
    for _ in range(-(-population // len(counts))):
        spread = spread_centres(points, counts[-1], rng)
        for k in counts:
            centres = lloyd(points, spread[:k], 0 if published else _START_STEPS)
            starts.append(evaluate(centres[np.argsort(centres[:, widest])]))
    return nsga2(list(filter(None, starts)), breed, population, generations, rng)


def svm_consensus(
    points: np.ndarray, front: Front, chosen: Member, rng: np.random.Generator
) -> np.ndarray:
    """Label the points that most of the front is sure of by vote, and the rest by an SVM."""
    k = len(chosen.genome)
    voters = [member for member in front.members if len(member.genome) == k]
    votes = np.zeros((k, len(points)), int)
    for member in voters:
        order = linear_sum_assignment(-contingency_matrix(chosen.labels, member.labels))[1]
        votes += memberships(squared_distances(points, member.genome[order])) > _SURE_MEMBERSHIP
    agreed, labels = 2 * votes.max(axis=0) > len(voters), votes.argmax(axis=0)
    training = rng.permutation(np.flatnonzero(agreed))[:_MAX_TRAINING_POINTS]
    if k == 1 or len(np.unique(labels[training])) < k:
        return chosen.labels
    if not agreed.all():
        centred = points - points.mean(axis=0)
        labels[~agreed] = SVC().fit(centred[training], labels[training]).predict(centred[~agreed])
    return labels
