"""Where each sentence stands in its article."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from corpus_tools.document import Section, SectionKind

KINDS = tuple(SectionKind)
INTRODUCTION, METHODS, RESULTS, DISCUSSION, CONCLUSION, OTHER = range(len(KINDS))


@dataclass(frozen=True)
class Outline:
    """For each sentence: its kind (an index of `KINDS`), and the running numbers of its
    top-level part, its section or subsection, and its paragraph."""

    kind: np.ndarray
    part: np.ndarray
    section: np.ndarray
    paragraph: np.ndarray

    @classmethod
    def of(cls, sections: Sequence[Section]) -> "Outline":
        rows: list[tuple[int, ...]] = []
        sizes = []
        part, previous = -1, None
        for number, section in enumerate(sections):
            part += (section.heading, section.kind) != previous
            previous = section.heading, section.kind
            for paragraph in section.paragraphs:
                rows.append((KINDS.index(section.kind), part, number, len(rows)))
                sizes.append(len(paragraph))
        return cls(*np.repeat(np.array(rows, int).reshape(-1, 4), sizes, axis=0).T)


def distances_to_ends(group: np.ndarray, unit: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Count the units (such as paragraphs) before and after each sentence's own in its group."""
    first = group.searchsorted(group)
    last = group.searchsorted(group, "right") - 1
    return unit - unit[first], unit[last] - unit


def group_mean(group: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Give each sentence the mean value of its group."""
    return np.bincount(group, values)[group] / np.bincount(group)[group]


def moving_mean(values: np.ndarray, reach: int) -> np.ndarray:
    """Average each row with the `reach` rows on either side."""
    sums = np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])
    index = np.arange(len(values))
    start, end = np.maximum(index - reach, 0), np.minimum(index + reach + 1, len(values))
    return ((sums[end] - sums[start]).T / (end - start)).T
