"""The `summarize-eval` command."""

import argparse
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from evaluation.methods import DEFAULT_METHODS, parse_methods
from summarizer.arguments import (
    Parser,
    add_length_arguments,
    add_resource_arguments,
    parse_length,
)
from summarizer.command import add_worker_arguments, load_kernels, report_failures, run_command
from summarizer.options import Length, Options

_EXAMPLES = """\
examples:
  summarize-eval articles.tar.gz --words 250
  summarize-eval pubmed.jsonl --methods gtc,hubs:h1,lexrank --sentences 30% -o results
  summarize-eval texts/ --references abstracts/

The reference is an article's own abstract, or for NAME.txt a file such as NAME.ref.txt or
references/NAME.txt. The exit status is 0, 1 where an article was left out, or 2 for wrong usage."""


def build_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="summarize-eval",
        usage="summarize-eval CORPUS [options]",
        description="Compare summarizing methods by ROUGE, at equal length, on the same articles.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "corpus", type=Path, metavar="CORPUS", help="a folder, an archive or a JSON Lines file"
    )
    parser.add_argument(
        "--methods",
        default=",".join(DEFAULT_METHODS),
        metavar="LIST",
        help="METHOD or METHOD:SCORING as in summarize, or oracle (default: %(default)s)",
    )
    parser.add_argument(
        "--references", type=Path, metavar="PATH", help="reference files, named as their articles"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FOLDER",
        help="also write articles.csv, methods.csv and lengths.png; a stopped run resumes",
    )
    add_length_arguments(parser)
    add_worker_arguments(parser)
    add_resource_arguments(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    length = parse_length(parser, arguments)
    try:
        options = Options(
            vocabulary=arguments.vocabulary,
            linker=arguments.linker,
            model=arguments.model,
            seed=arguments.seed,
        )
        methods = parse_methods(arguments.methods, options)
    except ValueError as error:
        parser.error(f"--{error}")
    return run_command(parser.prog, lambda: _run(arguments, methods, options, length))


def _run(
    arguments: argparse.Namespace,
    methods: Mapping[str, Options | None],
    options: Options,
    length: Length,
) -> int:
    from corpus_tools.runs.parallel import available_cores
    from evaluation.comparison import Comparison
    from evaluation.tables import save_results
    from summarizer.runs.resuming import open_journal, run_settings

    load_kernels(it.method for it in methods.values() if it)
    folder = arguments.output
    comparison = Comparison(methods, length, curves=folder is not None)
    with ExitStack() as stack:
        journal = None
        if folder is not None:
            folder.mkdir(parents=True, exist_ok=True)
            settings = run_settings(options, length, methods=",".join(methods))
            journal = stack.enter_context(open_journal(folder / "evaluation.journal", settings))
        evaluation = comparison.run(
            arguments.corpus,
            arguments.references,
            seed=options.seed,
            jobs=arguments.jobs or available_cores(),
            scheduler=arguments.scheduler,
            progress=True,
            journal=journal,
        )
        if folder is not None:
            save_results(evaluation, folder)
    print(evaluation, flush=True)
    return report_failures(evaluation.left_out, len(evaluation.sources))
