"""How corpus runs scale: speed with the number of jobs, and memory with the number of documents."""

import argparse
import filecmp
import json
import tempfile
from itertools import islice
from pathlib import Path

from benchmarks.commands import measure, write_files
from benchmarks.data import data_path
from corpus_tools import iter_inputs, parse_input


def compare_jobs(scratch: Path, n_articles: int) -> None:
    inputs = islice(iter_inputs([data_path("articles/train.tar.xz")]), n_articles)
    folder = write_files(inputs, scratch / "articles")
    one, two = scratch / "one.jsonl", scratch / "two.jsonl"
    slow = measure("summarize", folder, "--jobs=1", "-o", one).wall
    fast = measure("summarize", folder, "--jobs=2", "-o", two).wall
    same = filecmp.cmp(one, two, shallow=False)
    print("| Articles | One job, s | Two jobs, s | Speed | Same output |\n|---|---|---|---|---|")
    print(f"| {n_articles} | {slow:.1f} | {fast:.1f} | {slow / fast:.2f} × | {same} |\n")


def compare_sizes(scratch: Path, n_sentences: int) -> None:
    """Cut the training articles into documents, so that new words keep arriving."""
    inputs = iter_inputs([data_path("articles/train.tar.xz")])
    bodies = ([s.text for s in d.sentences] for item in inputs for d in parse_input(item))
    pieces = (
        b[i - n_sentences : i] for b in bodies for i in range(n_sentences, len(b), n_sentences)
    )
    print("| Documents | Wall, s | Peak memory of the largest process, MB |\n|---|---|---|")
    for size in (200, 2_000, 20_000):
        corpus = scratch / "corpus.jsonl"
        with corpus.open("w") as file:
            file.writelines(json.dumps({"article_text": p}) + "\n" for p in islice(pieces, size))
        # A piece may be refused, such as one that holds only notices, so count the results.
        output = scratch / f"{size}.jsonl"
        usage = measure("summarize", corpus, "--jobs=2", "-o", output, worst_status=1)
        with output.open() as file:
            count = sum(1 for _ in file)
        print(f"| {count:,} | {usage.wall:.0f} | {usage.megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=600, help="for the jobs")
    parser.add_argument("--only", choices=["jobs", "memory"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "memory":
            compare_jobs(Path(scratch), arguments.articles)
        if arguments.only != "jobs":
            compare_sizes(Path(scratch), n_sentences=8)


if __name__ == "__main__":
    main()
