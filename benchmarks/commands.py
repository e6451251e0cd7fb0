"""Run a command as a user would, and measure it with its workers."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from corpus_tools import Input


class Usage(NamedTuple):
    """Seconds of wall clock and of CPU, and the peak memory of the largest process in MB."""

    wall: float
    cpu: float
    megabytes: float


def measure(program: str, *arguments: object) -> Usage:
    """Run a program that is installed beside this Python, discarding its standard output."""
    command = [str(Path(sys.executable).parent / program), *map(str, arguments)]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} ended with status {process.returncode}")
    wall = time.perf_counter() - start
    return Usage(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def write_files(inputs: Iterable[Input], folder: Path) -> Path:
    """Unpack inputs into a new folder, and return it."""
    folder.mkdir()
    for item in inputs:
        (folder / Path(item.name).name).write_bytes(item.data)
    return folder
