"""The `ggc` command. It imports nothing heavy until its arguments are known to be good."""

import argparse
import ast
import atexit
import csv
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ggc

# The other algorithms either take a number of clusters or find it.
NEED_K = frozenset({"MOGGC", "MOGGSC", "MOGGOC", "ACOC", "MACOC", "SACOC", "VIENNA"})
FIND_K = frozenset({"CEMOG", "MOCA", "MOCK", "TsengYang", "ACICA", "ARTEnsemble"})

_ALGORITHMS = {name.lower(): name for name in ggc.__all__}
_PICTURE_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = _parser()
    options = parser.parse_args(argv)
    options.algorithm = _ALGORITHMS[options.algorithm]
    options.params = _cluster_count(parser, options) | dict(options.set)
    # Imports set off needless collections, and Python would walk every object again at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        _check_targets(parser, options)
        from ggc.tables.labelling import label_table

        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
            label_table(options)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"ggc: {error.filename or 'cannot write'}: {error.strerror}", file=sys.stderr)
        return 1
    except (ValueError, TypeError, MemoryError) as error:
        print(f"ggc: {options.table}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ggc",
        description="Cluster the rows of a CSV or TSV table, and write it with a cluster column.",
        epilog="Text, identifier and class columns are kept, but not clustered on.",
    )
    add = parser.add_argument
    add("table", metavar="TABLE", type=Path, help="the table, or - for standard input")
    add(
        "-a",
        "--algorithm",
        default="ggc",
        choices=_ALGORITHMS,
        metavar="NAME",
        type=lambda name: name.lower().replace("-", "").replace("_", ""),
        help=f"one of {', '.join(_ALGORITHMS)} (default: ggc)",
    )
    add(
        "-k",
        "--clusters",
        default="auto",
        metavar="K|auto",
        type=_clusters,
        help="how many clusters (default: auto)",
    )
    add("-o", "--output", metavar="FILE", type=Path, help="write here, not to standard output")
    add("--plot", metavar="FILE", type=Path, help="draw the clusters as PNG, SVG, PDF or JPEG")
    add("--standardize", action="store_true", help="give every column the same spread")
    add("--seed", default=0, metavar="N", type=_natural, help="(default: 0)")
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        type=_setting,
        help="set a parameter of the algorithm, such as metric=cosine",
    )
    add = parser.add_argument_group("reading the table").add_argument
    columns: dict[str, Any] = {"action": "extend", "default": [], "metavar": "A,B", "type": _names}
    add("--columns", **columns, help="cluster on these columns, by heading or number from 1")
    add("--ignore", **columns, help="leave these columns out")
    add("--skip-incomplete", action="store_true", help="leave rows that lack a value unlabelled")
    add("--header", metavar="LINE", type=_natural, help="the header's line, or 0 for none")
    add("--delimiter", metavar="CHARACTER", type=_delimiter, help="such as ';' or tab")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark, . or ,")
    return parser


def _natural(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 to {2**32 - 1}")
    return int(text)


def _clusters(text: str) -> int | str:
    if text.lower() == "auto":
        return "auto"
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is neither a positive whole number nor auto")
    return int(text)


def _names(text: str) -> list[str]:
    return [name.strip() for name in next(csv.reader([" ".join(text.split())]))]


def _delimiter(text: str) -> str:
    delimiter = "\t" if text in ("tab", r"\t") else text
    if len(delimiter) != 1 or delimiter in '"\r\n':
        raise argparse.ArgumentTypeError(f"{text!r} is not one character that can part cells")
    return delimiter


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=VALUE")
    try:
        return name, ast.literal_eval(value.title() if value in ("true", "false") else value)
    except (ValueError, SyntaxError):
        return name, value


def _cluster_count(parser: argparse.ArgumentParser, options: argparse.Namespace) -> dict[str, Any]:
    name, given = options.algorithm, options.clusters != "auto"
    if name in NEED_K and not given:
        parser.error(f"{name} cannot find the number of clusters. Pass --clusters K.")
    if name in FIND_K and given:
        parser.error(f"{name} finds the number of clusters itself. Leave out --clusters.")
    return {} if name in FIND_K else {"n_clusters": options.clusters}


def _check_targets(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    """Refuse, before any work, files that cannot be written or would overwrite one another."""
    if str(options.output) == "-":
        options.output = None
    if options.plot and options.plot.suffix.lower() not in _PICTURE_SUFFIXES:
        parser.error(f"--plot {options.plot} must end in one of {', '.join(_PICTURE_SUFFIXES)}.")
    source = Path("/dev/stdin") if str(options.table) == "-" else options.table
    for target in filter(None, (options.output or Path("/dev/stdout"), options.plot)):
        if target.is_file() and source.exists() and target.samefile(source):
            parser.error(f"{target} is the input table, which is never overwritten.")
    targets = [path.resolve() for path in (options.output, options.plot) if path]
    if len(set(targets)) < len(targets):
        parser.error("--output and --plot name the same file.")
    for target in targets:
        if target.is_dir():
            parser.error(f"{target} is a folder. Name a file.")
        if not target.parent.is_dir():
            parser.error(f"the folder {target.parent} does not exist.")
