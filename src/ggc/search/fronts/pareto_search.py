"""The loops of NSGA-II and PESA-II, for any genome that spells a clustering."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ggc.kernels import pareto
from ggc.kernels.random import new_rng, tournament

_ARCHIVE_SIZE = 1000
_GRID_DIVISIONS = 10


class Member(NamedTuple):
    """A genome, the consecutive labels that it spells, and their costs, all minimized."""

    genome: np.ndarray
    labels: np.ndarray
    costs: tuple[float, ...]


class Front(NamedTuple):
    """The non-dominated members, and the lowest value of each cost in each generation."""

    members: list[Member]
    costs: np.ndarray
    history: np.ndarray


# Makes a child of two parents, or None if the child is invalid.
Breed = Callable[[Member, Member], Member | None]


def nsga2(
    starts: list[Member], breed: Breed, size: int, generations: int, rng: np.random.Generator
) -> Front:
    """Evolve a population of `size`, with parents from binary tournaments (Deb et al., 2002)."""
    kernel_rng = new_rng(int(rng.integers(2**63)))

    def choose(costs: np.ndarray) -> list[int]:
        standing = -np.arange(len(costs), dtype=float)  # Survivors come best first.
        return [tournament(standing, 2, kernel_rng) for _ in range(2 * size)]

    return _evolve(starts, breed, choose, lambda c: pareto.nsga2_survival(c, size), generations)


def pesa2(
    starts: list[Member], breed: Breed, size: int, generations: int, rng: np.random.Generator
) -> Front:
    """Evolve an archive by `size` children at a time, with parents by region (Corne et al.)."""
    return _evolve(
        starts,
        breed,
        lambda costs: pareto.pesa2_parents(costs, 2 * size, _GRID_DIVISIONS, rng).tolist(),
        lambda costs: pareto.pesa2_survival(costs, _ARCHIVE_SIZE, _GRID_DIVISIONS, rng),
        generations,
    )


def _evolve(
    members: list[Member],
    breed: Breed,
    choose: Callable[[np.ndarray], list[int]],
    survive: Callable[[np.ndarray], np.ndarray],
    generations: int,
) -> Front:
    history = []
    for generation in range(generations + 1):
        costs = np.array([member.costs for member in members])
        kept = survive(costs)
        members, costs = [members[row] for row in kept], costs[kept]
        history.append(costs.min(axis=0))
        if generation < generations:
            parents = [members[row] for row in choose(costs)]
            members += filter(None, map(breed, parents[::2], parents[1::2]))
    front = pareto.non_dominated(costs)
    return Front([members[row] for row in front], costs[front], np.array(history))
