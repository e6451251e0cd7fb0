"""The `summarize` command."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from summarizer.arguments import (
    Parser,
    add_length_arguments,
    add_resource_arguments,
    parse_length,
)
from summarizer.command import add_worker_arguments, run_command
from summarizer.options import METHODS, SCORINGS, Length, Options
from summarizer.render.formats import SUFFIXES, Style
from summarizer.topics.model import CLUSTERINGS, DEFAULT_WORDS

_EXAMPLES = """\
examples:
  summarize article.txt --ratio 0.3
  summarize paper.pdf --words 250 --focus "adverse events"
  summarize paper.xml --format html -o report.html
  summarize papers/ --format json --jobs 4 -o summaries.jsonl
  summarize papers/ --topics

The exit status is 0, 1 where an input failed, or 2 for wrong usage."""


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="summarize",
        usage="summarize FILE_OR_FOLDER... [options]",
        description="Print the key sentences of articles, in the authors' own words.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="FILE_OR_FOLDER",
        help="text, Markdown, PDF, HTML, Word, JATS, BioC, PubMed or RIS files, "
        "folders or archives of them, or - for standard input",
    )
    add_length_arguments(parser)
    content = parser.add_argument_group("content")
    content.add_argument("--focus", metavar="TEXT", help="prefer sentences about TEXT")
    content.add_argument(
        "--method",
        choices=METHODS,
        default="gtc",
        help="gtc, ggc and hubs find themes; the others are baselines (default: gtc)",
    )
    content.add_argument(
        "--scoring",
        choices=SCORINGS,
        default="learned",
        help="a trained model, or a heuristic over theme votes (default: learned)",
    )
    content.add_argument(
        "--theme-count",
        type=lambda text: int(text) if text.isdecimal() else text,
        default="modularity",
        metavar="K",
        help="a number of themes for gtc and ggc, or what elects it: svm-rank or modularity "
        "(default)",
    )
    output = parser.add_argument_group("output")
    output.add_argument("--format", choices=SUFFIXES, help="default: text, or by -o's suffix")
    output.add_argument("--themes", action="store_true", help="list the themes after the summary")
    output.add_argument(
        "-o", "--output", type=Path, metavar="PATH", help="write here; a stopped run resumes"
    )
    topics = parser.add_argument_group("topics of a collection")
    topics.add_argument(
        "--topics",
        action="store_true",
        help=f"group the documents, and summarize each group (default: {DEFAULT_WORDS} words)",
    )
    topics.add_argument(
        "--clustering", choices=CLUSTERINGS, help="genetic search or ant colonies (default: ggc)"
    )
    add_worker_arguments(parser)
    add_resource_arguments(parser)
    return parser


def _style(arguments: argparse.Namespace) -> Style:
    on_terminal = arguments.output is None and sys.stdout.isatty()
    formats = {suffix: name for name, suffix in SUFFIXES.items()} | {".json": "json"}
    suffix = arguments.output.suffix.lower() if arguments.output else ""
    return Style(
        format=arguments.format or formats.get(suffix, "text"),
        themes=arguments.themes,
        width=shutil.get_terminal_size().columns if on_terminal else None,
        colour=on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb",
    )


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments = parser.parse_intermixed_args(argv)
    length = parse_length(parser, arguments)
    try:
        options = Options(**{name: getattr(arguments, name) for name in Options.__slots__})
    except ValueError as error:
        parser.error(f"--{error}".replace("theme_count", "theme-count"))
    style = _style(arguments)
    if arguments.clustering and not arguments.topics:
        parser.error("--clustering needs --topics")
    if arguments.topics and (style.format == "graphml" or style.themes):
        parser.error("--themes and --format graphml describe one document, so leave out --topics")
    return run_command(parser.prog, lambda: _run(arguments, options, length, style))


def _run(arguments: argparse.Namespace, options: Options, length: Length, style: Style) -> int:
    task = arguments.inputs, options, length, style
    where = {name: getattr(arguments, name) for name in ("output", "jobs", "scheduler")}
    if arguments.topics:
        from summarizer.topics.run import run_topics

        return run_topics(*task, clustering=arguments.clustering or "ggc", **where)

    from summarizer.runs.batch import run

    return run(*task, **where)
