"""How much of an article's body the PDF, HTML and Word readers recover, and how fast.

Run `python -m benchmarks.layout_formats`. The truth is the same article's JATS. Peers that are
installed (pdfminer.six, trafilatura) run beside ours; `--ours` leaves them out.
"""

import argparse
import logging
import re
import time
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import pypdfium2

from benchmarks.data import data_path
from corpus_tools import Document, read_document


class Result(NamedTuple):
    precision: float
    recall: float
    seconds: float


def overlap(found: str, truth: str) -> tuple[float, float]:
    """Precision and recall of word bigrams, counted with repeats."""
    ours, theirs = (Counter(pairwise(re.findall(r"[a-z0-9]+", t.lower()))) for t in (found, truth))
    shared = (ours & theirs).total()
    return shared / max(ours.total(), 1), shared / max(theirs.total(), 1)


def body(document: Document) -> str:
    return " ".join(sentence.text for sentence in document.sentences)


def ours(path: Path) -> str:
    return body(read_document(path))


def raw_pdfium(path: Path) -> str:
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    return " ".join(pages).replace("\ufffe", "")


def pdfminer(path: Path) -> str:
    from pdfminer.high_level import extract_text

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    return extract_text(path).replace("-\n", "")


def trafilatura(path: Path) -> str:
    from trafilatura import extract

    return extract(path.read_bytes(), include_tables=False, include_comments=False) or ""


def truth_of(path: Path) -> Path:
    return path.with_name(path.name.replace("-legacy", "")).with_suffix(".xml")


def measure(reader: Callable[[Path], str], paths: list[Path]) -> list[Result]:
    reader(paths[0])  # Imports are not timed.
    results = []
    for path in paths:
        start = time.process_time()
        text = reader(path)
        seconds = time.process_time() - start
        results.append(Result(*overlap(text, ours(truth_of(path))), seconds))
    return results


def front_matter(paths: list[Path]) -> str:
    """Count the titles and abstracts whose bigram precision and recall both reach 0.9."""
    pairs = [(read_document(path), read_document(truth_of(path))) for path in paths]
    titles = sum(min(overlap(a.title, b.title)) >= 0.9 for a, b in pairs)
    abstracts = sum(
        min(overlap(" ".join(a.abstract), " ".join(b.abstract))) >= 0.9 for a, b in pairs
    )
    return f"{titles} | {abstracts}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ours", action="store_true", help="leave out the slow peers")
    skip_peers = parser.parse_args().ours
    pdfs = sorted(data_path("formats/pdf").glob("*.pdf"))
    pages = [p for p in sorted(data_path("formats/html").glob("*.html")) if truth_of(p).exists()]

    def installed(*peers: Callable[[Path], str]) -> list[Callable[[Path], str]]:
        return [peer for peer in peers if not skip_peers and find_spec(peer.__name__)]

    print("| Files | Reader | Precision (lowest) | Recall (lowest) | CPU ms | Titles | Abstracts |")
    print("|---|---|---|---|---|---|---|")
    for name, paths, readers in [
        ("PDF, development half", pdfs[::2], [ours]),
        ("PDF, other half", pdfs[1::2], [ours]),
        ("PDF", pdfs, [ours, raw_pdfium, *installed(pdfminer)]),
        ("HTML", pages, [ours, *installed(trafilatura)]),
    ]:
        for reader in readers:
            precision, recall, seconds = zip(*measure(reader, paths), strict=True)
            print(
                f"| {name} ({len(paths)}) | {reader.__name__} "
                f"| {mean(precision):.3f} ({min(precision):.3f}) "
                f"| {mean(recall):.3f} ({min(recall):.3f}) | {1000 * mean(seconds):.0f} "
                f"| {front_matter(paths) if reader is ours else '|'} |"
            )
    twelve = [path for path in pdfs if len(pypdfium2.PdfDocument(path)) == 12]
    slowest = max(result.seconds for result in measure(ours, twelve))
    print(f"\nThe slowest of {len(twelve)} PDFs with 12 pages takes {slowest:.2f} s.")
    word = data_path("formats/other/deep-rules.docx")
    precision, recall = overlap(ours(word.with_suffix(".pdf")), ours(word))
    print(f"A manuscript's PDF against its DOCX: precision {precision:.3f}, recall {recall:.3f}.")


if __name__ == "__main__":
    main()
