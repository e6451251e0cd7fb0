"""Command-line options that `summarize` and `summarize-eval` share."""

import argparse
from pathlib import Path
from typing import NoReturn

from summarizer.options import LINKERS, Length


class Parser(argparse.ArgumentParser):
    """Reports wrong usage in one line, with exit status 2."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def add_length_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("length (give one)").add_mutually_exclusive_group()
    group.add_argument(
        "--ratio", type=float, metavar="R", help="share of the body's words (default: 0.3)"
    )
    group.add_argument("--words", type=int, metavar="N", help="at most N words")
    group.add_argument("--sentences", metavar="N|P%", help="a number or a share of the sentences")


def add_resource_arguments(parser: argparse.ArgumentParser, *, model: bool = True) -> None:
    group = parser.add_argument_group("vocabulary and model")
    group.add_argument(
        "--vocabulary", type=Path, metavar="PATH", help="a vocabulary built by summarize-vocab"
    )
    group.add_argument(
        "--linker",
        choices=LINKERS,
        default="dictionary",
        help="what finds the concepts (default: dictionary)",
    )
    if model:
        group.add_argument(
            "--model", type=Path, metavar="PATH", help="a model from summarize-train"
        )
    group.add_argument("--seed", type=int, default=0, metavar="N", help="random seed (default: 0)")


def parse_length(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> Length:
    """Return the length that the user gave, or exit with the option's name and what is wrong."""
    try:
        return Length(arguments.ratio, arguments.words, arguments.sentences)
    except ValueError as error:
        parser.error(f"--{error}")
