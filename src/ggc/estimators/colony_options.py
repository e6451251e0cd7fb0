"""The parameters and results that ACOC, MACOC and SACOC share."""

from dataclasses import replace
from typing import Any

from ggc.estimators.parameters import COUNT, FLAG, SHARE, Span, check_parameters
from ggc.search.colonies.colony import Colony, ColonySettings, Tour

_PUBLISHED = ColonySettings()
_DEFAULT = ColonySettings(exploitation=0.98, max_iter=100, patience=10)


def colony_settings(estimator: Any) -> ColonySettings:
    """Check an estimator's parameters, and fill in those that it leaves to its form."""
    rules: dict[str, Any] = {
        "n_ants": COUNT,
        "max_iter": (None, COUNT),
        "exploitation": (None, SHARE),
        "beta": Span(0),
        "evaporation": SHARE,
    }
    check_parameters(estimator, published=FLAG, **rules)
    given = {name: value for name in rules if (value := getattr(estimator, name)) is not None}
    return replace(_PUBLISHED if estimator.published else _DEFAULT, **given)


def run_colony(estimator: Any, colony: Colony) -> Tour:
    """Return the colony's best tour, and set the estimator's `cost_`, `history_` and `n_iter_`."""
    best, estimator.history_ = colony.run()
    estimator.cost_, estimator.n_iter_ = float(best.cost), len(estimator.history_)
    return best
