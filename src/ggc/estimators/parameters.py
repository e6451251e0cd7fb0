"""Checks of the estimators' parameters, and the range of k for those that find it."""

from math import ceil, inf, sqrt
from numbers import Integral, Real
from typing import Any, NamedTuple

from ggc.estimators.base import check_n_clusters, distinct_rows
from ggc.search.neighbours import Points

_USUAL_MAX_CLUSTERS = 50


class Span(NamedTuple):
    """The numbers that a parameter may take, ends included."""

    low: float
    high: float = inf
    whole: bool = False

    def holds(self, value: Any) -> bool:
        kind = Integral if self.whole else Real
        return isinstance(value, kind) and self.low <= float(value) <= self.high  # type: ignore[arg-type]

    def __str__(self) -> str:
        ends = f"of at least {self.low}" if self.high == inf else f"from {self.low} to {self.high}"
        return f"a {'whole ' * self.whole}number {ends}"


COUNT = Span(1, whole=True)
COUNT_OR_ZERO = Span(0, whole=True)
SHARE = Span(0, 1)
POSITIVE = Span(1e-100)
FLAG = (False, True)


def check_parameters(estimator: Any, **allowed: Span | tuple[Any, ...]) -> None:
    """Raise unless each named parameter is in its span, or matches one of a tuple's options."""
    for name, rule in allowed.items():
        value, options = getattr(estimator, name), (rule,) if isinstance(rule, Span) else rule
        if not any(o.holds(value) if isinstance(o, Span) else o == value for o in options):
            expected = " or ".join(str(o) if isinstance(o, Span) else repr(o) for o in options)
            raise ValueError(f"{name} must be {expected}, not {value!r}.")


def cluster_counts(estimator: Any, points: Points) -> range:
    """Return the values of k to try: `n_clusters` if given, else 2 to `max_clusters`.

    Without `max_clusters` they end at the root of the number of points, or at 50.
    """
    if getattr(estimator, "n_clusters", "auto") != "auto":
        k = check_n_clusters(estimator.n_clusters, points)
        return range(k, k + 1)
    check_parameters(estimator, max_clusters=(None, Span(2, whole=True)))
    n, distinct = points.shape[0], len(distinct_rows(points)[0])
    if distinct < 2 or n < 3:
        raise ValueError(
            f"{type(estimator).__name__} needs 3 points and 2 distinct points to find the number "
            f"of clusters, but X has n_samples={n}, of which {distinct} distinct."
        )
    most = estimator.max_clusters or min(ceil(sqrt(n)), _USUAL_MAX_CLUSTERS)
    return range(2, min(most, distinct, n - 1) + 1)
