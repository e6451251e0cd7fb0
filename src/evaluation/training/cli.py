"""The `summarize-train` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from summarizer.arguments import Parser, add_resource_arguments
from summarizer.command import load_kernels, positive_integer, report_failures, run_command, tell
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
        "corpus", type=Path, metavar="CORPUS", help="a folder, an archive or a JSON Lines file"
    )
    parser.add_argument(
        "--references", type=Path, metavar="PATH", help="reference files, named as their articles"
    )
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="MODEL", help="the file to write"
    )
    parser.add_argument(
        "--max-articles",
        type=positive_integer,
        default=MAX_ARTICLES,
        metavar="N",
        help=f"learn from a random N of a larger corpus (default: {MAX_ARTICLES})",
    )
    parser.add_argument(
        "--jobs", type=positive_integer, metavar="N", help="processes (default: one for each core)"
    )
    add_resource_arguments(parser, model=False)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments = parser.parse_intermixed_args(argv)
    try:
        options = Options(
            vocabulary=arguments.vocabulary, linker=arguments.linker, seed=arguments.seed
        )
    except ValueError as error:
        parser.error(f"--{error}")
    return run_command(PROG, lambda: _train(arguments, options))


def _train(arguments: argparse.Namespace, options: Options) -> int:
    from corpus_tools import atomic_output
    from corpus_tools.runs.parallel import available_cores
    from evaluation.training.corpus import sample_articles
    from evaluation.training.fit import Recipe, fit_model
    from summarizer.learned.model import save_model
    from summarizer.vocabulary import open_vocabulary

    jobs = arguments.jobs or available_cores()
    open_vocabulary(options.vocabulary)
    inputs = filter(None, [arguments.corpus, arguments.references, options.vocabulary])
    with atomic_output(arguments.output, inputs) as draft:
        load_kernels([options.method])
        documents, failures = sample_articles(
            arguments.corpus, arguments.references, arguments.max_articles, options.seed, jobs
        )
        status = report_failures(failures, len(documents))
        model = fit_model(documents, Recipe(options, jobs=jobs, progress=True))
        with draft.open("wb") as file:
            save_model(model, file)
    tell(f"Wrote {arguments.output}, trained on {len(documents)} articles.")
    return status
