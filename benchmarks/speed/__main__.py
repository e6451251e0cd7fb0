"""Time each feature through each interface, beside its peer, the worst gap first.

Times are CPU seconds on one core. Commands include start-up. Python calls are warm, and quick work
counts its best of three tries. "Speed" is the peer's time divided by ours.
"""

import argparse
import math
import os
import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("commands", "readers", "summaries", "corpora", "estimators")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="tiny inputs, to check that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part is named {unknown.pop()}")
    # Numerical libraries count the cores on import, so the benchmarks are imported after this.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    from benchmarks.summaries.articles import print_table

    rows = []
    for part in options.parts or PARTS:
        start = time.perf_counter()
        with TemporaryDirectory() as scratch:
            rows += import_module(f"benchmarks.speed.{part}").rows(Path(scratch), options.quick)
        print(f"{part}: {time.perf_counter() - start:.0f} s", file=sys.stderr)
    rows.sort(key=lambda row: (row.speed or math.inf, -row.ours.seconds))
    header = ["Work", "Input", "Interface", "Ours, s", "Peer", "Peer, s", "Speed", "Ours; peer"]
    print_table(header, (row.cells() for row in rows))


main()
