"""The names of the methods to compare. Imports nothing heavy, so that usage errors are instant."""

from collections.abc import Iterable
from dataclasses import replace

from summarizer.options import BASELINES, METHODS, SCORINGS, THEME_METHODS, Options

ORACLE = "oracle"
DEFAULT_METHODS = ("gtc", "gtc:h3", "lexrank", "lead", "random", ORACLE)


def parse_methods(names: str | Iterable[str], shared: Options) -> dict[str, Options | None]:
    """Return the options of each name, such as `lexrank` or `gtc:h3`. The oracle has none."""
    listed = names.split(",") if isinstance(names, str) else names
    methods = {name: _options(name, shared) for raw in listed if (name := raw.strip().lower())}
    if not methods:
        raise ValueError("methods must name at least one method")
    return methods


def label(method: str) -> str:
    """Return the name to show, which never lets the oracle pass for a method."""
    return f"{ORACLE} (sees the reference)" if method == ORACLE else method


def _options(name: str, shared: Options) -> Options | None:
    method, _, scoring = name.partition(":")
    if name == ORACLE:
        return None
    if name in METHODS:
        return replace(shared, method=name)
    if method in THEME_METHODS and scoring in SCORINGS:
        return replace(shared, method=method, scoring=scoring)
    raise ValueError(
        f"methods has an unknown name, {name!r}. Choose from {', '.join((*BASELINES, ORACLE))}, "
        f"or {', '.join(THEME_METHODS)} with an optional :{', :'.join(SCORINGS)}"
    )
