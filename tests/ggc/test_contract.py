"""What all nineteen estimators promise."""

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.utils.estimator_checks import check_estimator

import ggc

pytestmark = pytest.mark.parametrize("name", ggc.__all__)

CENTRES = [(0, 0, 0), (12, 0, 5), (0, 14, -5), (20, 20, 0)]
# scikit-learn's checks fit some fifty times and ask little of the result.
SHORT_RUN = {"generations": 3, "n_ants": 3}


def build(name, k, seed=0):
    """Return the estimator with its defaults, and with k only if it would not find it."""
    estimator = getattr(ggc, name)(random_state=seed)
    if isinstance(estimator.get_params().get("n_clusters"), int):
        estimator.set_params(n_clusters=k)
    return estimator


def test_scikit_learns_checks(name):
    estimator = build(name, 2)
    estimator.set_params(**{p: SHORT_RUN[p] for p in estimator.get_params() if p in SHORT_RUN})
    check_estimator(estimator, on_skip=None)


def test_the_same_seed_gives_the_same_labels(name):
    X = np.random.default_rng(0).random((120, 2))  # Without structure, chance decides.
    first, second = (build(name, 5, seed=3).fit_predict(X) for _ in range(2))
    assert np.array_equal(first, second)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e8)])
def test_separated_blobs_at_any_scale(name, scale, shift):
    X, truth = make_blobs(240, centers=CENTRES, random_state=0)
    X = X * scale + shift
    X.flags.writeable = False
    estimator = build(name, len(CENTRES)).fit(X)
    assert adjusted_rand_score(truth, estimator.labels_) >= 0.9
    assert np.mean(estimator.predict(X) == estimator.labels_) >= 0.99


def test_duplicates_make_two_clusters(name):
    labels = build(name, 2).fit_predict(np.repeat([[0.0, 0.0], [5.0, 5.0]], 20, axis=0))
    assert adjusted_rand_score([0] * 20 + [1] * 20, labels) == 1


def test_identical_points_are_named_as_the_cause(name):
    estimator = build(name, 3)
    if "n_clusters" in estimator.get_params():
        estimator.set_params(n_clusters=3)
    with pytest.raises(ValueError, match="distinct"):
        estimator.fit(np.ones((6, 2)))


@pytest.mark.parametrize(("value", "word"), [(np.nan, "NaN"), (np.inf, "infinity")])
def test_values_that_are_not_finite_are_named(name, value, word):
    X = np.random.default_rng(0).random((30, 2))
    X[7, 1] = value
    with pytest.raises(ValueError, match=word):
        build(name, 2).fit(X)
