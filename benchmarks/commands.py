"""Run a command as a user would, and measure it with its workers."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from corpus_tools import Input

# A child inherits its parent's peak memory, so a small process starts it and reports.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(status)
"""


class Usage(NamedTuple):
    """Seconds of wall clock and of CPU, and the peak memory of the largest process in MB."""

    wall: float
    cpu: float
    megabytes: float


def measure(program: str, *arguments: object, worst_status: int = 0) -> Usage:
    """Run a program that is installed beside this Python, discarding its standard output."""
    command = [str(Path(sys.executable).parent / program), *map(str, arguments)]
    run = subprocess.run([sys.executable, "-c", _LAUNCHER, *command], stdout=subprocess.PIPE)
    if run.returncode > worst_status:
        raise SystemExit(f"{' '.join(command)} failed")
    return Usage(*map(float, run.stdout.split()))


def write_files(inputs: Iterable[Input], folder: Path) -> Path:
    """Unpack inputs into a new folder, and return it."""
    folder.mkdir()
    for item in inputs:
        (folder / Path(item.name).name).write_bytes(item.data)
    return folder
