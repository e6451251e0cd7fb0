"""The `summarize-train` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from summarizer.arguments import Parser, add_resource_arguments
from summarizer.command import run_command
from summarizer.options import Options

PROG = "summarize-train"
# Training holds about 4 MB for each article, and gains little from more than this.
MAX_ARTICLES = 3000


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog=PROG,
        description="Learn from articles and their abstracts which sentences a summary needs. "
        "Use the result with summarize --model MODEL.",
    )
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="whatever summarize-eval takes as a corpus"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="MODEL", help="the file to write"
    )
    parser.add_argument(
        "--max-articles",
        type=int,
        default=MAX_ARTICLES,
        metavar="N",
        help=f"learn from a random N of a larger corpus (default: {MAX_ARTICLES})",
    )
    parser.add_argument(
        "--jobs", type=int, metavar="N", help="worker processes (default: all cores)"
    )
    add_resource_arguments(parser, model=False)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments = parser.parse_intermixed_args(argv)
    for name in ("jobs", "max_articles"):
        if (value := getattr(arguments, name)) is not None and value < 1:
            parser.error(f"--{name.replace('_', '-')} must be at least 1, not {value}")
    try:
        options = Options(
            vocabulary=arguments.vocabulary, linker=arguments.linker, seed=arguments.seed
        )
    except ValueError as error:
        parser.error(f"--{error}")
    return run_command(PROG, lambda: _train(arguments, options))
