"""How well plain text is read, against JATS, and how awkward or oversized input is handled."""

import argparse
import gzip
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.data import data_path
from benchmarks.plain_text import render_plain_text
from corpus_tools import Document, Input, InputError, iter_inputs, parse_input, parse_text

LAYOUTS = {
    "Blank lines between paragraphs": {},
    "One paragraph to a line": {"blank_lines": False},
    "Wrapped at 80": {"width": 80},
    "Wrapped at 80, no blank lines": {"width": 80, "blank_lines": False},
}
AWKWARD = ["a", ".", "a. ", "(", "[1", "[1] ", "1,", "a.1 ", "*a ", "# a\n", "a-\n", " ", "\n", "¹"]
_FLATTEN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ−–", "0123456789+-=()n--")


def overlap(found: Iterable[str], truth: Iterable[str]) -> tuple[float, float]:
    """Return the precision and recall of word bigrams."""
    ours, theirs = (
        Counter(re.findall(r"\b(?=([a-z]+[^a-z\n]+[a-z]+))", "\n".join(texts).lower()))
        for texts in (found, truth)
    )
    shared = (ours & theirs).total()
    return shared / max(1, ours.total()), shared / max(1, theirs.total())


def kinds(document: Document) -> dict[str, str]:
    """Map each sentence, with superscripts flattened as in plain text, to its section's kind."""
    return {
        sentence.text.translate(_FLATTEN): section.kind
        for section in document.sections
        for paragraph in section.paragraphs
        for sentence in paragraph
    }


def print_agreement(articles: list[Input]) -> None:
    print("| Plain text | Body P | Body R | Abstract P | Abstract R | Same sentence | Same kind |")
    print("|---|---|---|---|---|---|---|")
    truths = [next(parse_input(article)) for article in articles]
    for name, layout in LAYOUTS.items():
        rows = []
        for article, truth in zip(articles, truths, strict=True):
            document = parse_text(render_plain_text(article.data, **layout))
            found, wanted = kinds(document), kinds(truth)
            same = found.keys() & wanted.keys()
            agreed = mean(found[text] == wanted[text] for text in same)
            abstract = overlap(document.abstract, truth.abstract)
            rows.append((*overlap(found, wanted), *abstract, len(same) / len(wanted), agreed))
        print(f"| {name} | " + " | ".join(f"{mean(c):.3f}" for c in zip(*rows, strict=True)) + " |")


def seconds(inputs: Callable[[], Iterable[Input]]) -> float:
    """Return the least CPU time in three tries to read the inputs or refuse them."""
    times = []
    for _ in range(3):
        started = time.process_time()
        for item in inputs():
            with suppress(InputError):
                list(parse_input(item))
        times.append(time.process_time() - started)
    return min(times)


def print_scaling() -> None:
    print("\n| A run of | Time for ten times the size |\n|---|---|")
    for unit in AWKWARD:
        runs = (Input("a", f"A {unit * n}b.".encode()) for n in (10_000, 100_000))
        small, large = (seconds(lambda run=run: [run]) for run in runs)
        print(f"| `{unit!r}` | {large / small:.1f} × |")


def print_refusals() -> None:
    hundred_megabytes = gzip.compress(bytes(10**8))
    files = {
        "bomb.txt.gz": hundred_megabytes * 20,
        "lines.jsonl.gz": gzip.compress(b"{}" + b"\n" * 10**7),
        "long.txt": b"Pain fell. " * 10**6,
        "wide.xml": b"<article>" + b"<p/>" * 10**7,
    }
    print("\n| Over a limit | Seconds to refuse |\n|---|---|")
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            path = Path(folder, name)
            path.write_bytes(data)
            print(f"| {name} | {seconds(lambda path=path: iter_inputs([path])):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timing", action="store_true", help="skip the comparison with JATS")
    if not parser.parse_args().timing:
        print_agreement(list(iter_inputs([data_path("articles/dev.tar.xz")])))
    print_scaling()
    print_refusals()


if __name__ == "__main__":
    main()
