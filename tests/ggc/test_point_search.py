import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.metrics import adjusted_rand_score

from ggc.kernels.comparisons import boundary_totals, cluster_totals, pairwise_ari
from ggc.search.neighbour_graph import Edges
from ggc.search.points.hierarchies import build_hierarchy
from ggc.search.points.mixtures import fit_gaussians, quadratic_terms, refine_mixtures


def test_pairwise_ari_agrees_with_scikit_learn():
    partitions = np.random.default_rng(0).integers(4, size=(5, 40), dtype=np.int32)
    partitions[3:] = 0
    expected = [[adjusted_rand_score(a, b) for b in partitions] for a in partitions]
    np.testing.assert_allclose(pairwise_ari(partitions, 4), expected, atol=1e-12)


def test_boundaries_of_a_path_by_hand():
    values = np.array([[1.0], [2.0], [4.0]])
    partition = np.array([[0, 0, 1, 2]], np.int32)
    sums, lows = boundary_totals(partition, 3, np.arange(3), np.arange(1, 4), values, values)
    assert sums.ravel().tolist() == [2, 6, 4]
    assert lows.ravel().tolist() == [2, 2, 4]


def test_a_tree_cut_passes_over_an_outlier():
    path = Edges(np.arange(6), np.arange(1, 7), np.array([1, 1, 5, 1, 1, 50.0]))
    tree = build_hierarchy(path, np.ones(7), 1.0)
    assert tree.cut(2, tree.edges.lengths).tolist() == [0, 0, 0, 0, 0, 0, 1]
    assert tree.cut_longest(2, 0.25).tolist() == [0, 0, 0, 1, 1, 1, 1]
    # Three points of density 1 stand above the gap's density of 1/5.
    assert tree.excess.max() == pytest.approx(3 * (1 - 1 / 5))


def test_log_densities_agree_with_scipy():
    X = np.random.default_rng(0).normal(size=(90, 3)) @ [[1, 2, 0], [0, 1, 0], [1, 0, 3]]
    terms, labels = quadratic_terms(X), (np.arange(90)[None] < 30).astype(np.int32)
    gaussians = fit_gaussians(cluster_totals(labels, 2, terms), 3)
    np.testing.assert_allclose(gaussians.means[0, 1], X[:30].mean(axis=0))
    expected = multivariate_normal(gaussians.means[0, 1], gaussians.covariances[0, 1]).logpdf(X)
    np.testing.assert_allclose(gaussians.log_densities(terms)[0, 1], expected + np.log(1 / 3))


def test_the_background_keeps_noise_out_of_the_components():
    rng = np.random.default_rng(0)
    blobs = rng.normal(size=(2, 400, 2)) + np.array([[[-5, 0]], [[5, 0]]])
    X = np.vstack([*blobs, rng.uniform(-30, 30, (100, 2))])
    start = (X[None, :, 0] > 0).astype(np.int32)
    gaussians = refine_mixtures(quadratic_terms(X), 2, start, 2, np.zeros(1), 30)
    np.testing.assert_allclose(gaussians.covariances[0], [np.eye(2)] * 2, atol=0.25)
