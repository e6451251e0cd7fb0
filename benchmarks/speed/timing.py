"""How a call or a command is timed, and the row that reports it."""

import time
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.commands import measure

_TRIES = 3
_ENOUGH_SECONDS = 1.0


class Timing(NamedTuple):
    """CPU seconds, and what else was seen, such as peak memory."""

    seconds: float
    note: str = ""


class Row(NamedTuple):
    work: str
    input: str
    interface: str
    ours: Timing
    peer_name: str = ""
    peer: Timing | None = None

    @property
    def speed(self) -> float | None:
        return self.peer.seconds / self.ours.seconds if self.peer else None

    def cells(self) -> list[str]:
        peer = [f"{self.peer.seconds:.3g}", f"{self.speed:.3g} ×"] if self.peer else ["", ""]
        notes = "; ".join(
            timing.note for timing in (self.ours, self.peer) if timing and timing.note
        )
        return [*self[:3], f"{self.ours.seconds:.3g}", self.peer_name, *peer, notes]


def time_call(function: Callable[..., object], *arguments: object, **options: object) -> Timing:
    """Return the best of a few tries. Slow work gets only one, so warm it up first."""
    times: list[float] = []
    while len(times) < _TRIES and sum(times) < _ENOUGH_SECONDS:
        start = time.process_time()
        function(*arguments, **options)
        times.append(time.process_time() - start)
    return Timing(min(times))


def time_command(program: str, *arguments: object, tries: int = 1) -> Timing:
    """Return the median try, with its peak memory."""
    usages = sorted((measure(program, *arguments) for _ in range(tries)), key=lambda u: u.cpu)
    median = usages[tries // 2]
    return Timing(median.cpu, f"{median.megabytes:.0f} MB")
