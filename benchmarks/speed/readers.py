"""Every input format: reading it in Python, and summarizing it with the command."""

from collections.abc import Callable, Iterator
from pathlib import Path

import docx
from nltk.tokenize import PunktSentenceTokenizer

from benchmarks.layout_formats import pdfminer, raw_pdfium, trafilatura
from benchmarks.speed.samples import lengths, write_formats
from benchmarks.speed.timing import Row, time_call, time_command
from corpus_tools import read_document


def _python_docx(path: Path) -> str:
    return "\n\n".join(paragraph.text for paragraph in docx.Document(str(path)).paragraphs)


# A peer extracts the text, and NLTK's Punkt splits it. They find no sections or citations.
PEERS: dict[str, dict[str, Callable[[Path], str]]] = {
    "Text": {"Punkt": lambda path: path.read_text(encoding="utf-8")},
    "HTML": {"trafilatura + Punkt": trafilatura},
    "Word": {"python-docx + Punkt": _python_docx},
    "PDF": {"PDFium's raw text + Punkt": raw_pdfium, "pdfminer.six + Punkt": pdfminer},
}


def _split(extract: Callable[[Path], str], path: Path) -> list[str]:
    return PunktSentenceTokenizer().tokenize(extract(path))


def rows(scratch: Path, quick: bool) -> Iterator[Row]:
    for size, count in lengths(quick).items():
        for name, path in write_formats(count, scratch).items():
            ours = Row(f"Read {name}", size, "Python", time_call(read_document, path))
            for peer, extract in PEERS.get(name, {}).items():
                yield ours._replace(peer_name=peer, peer=time_call(_split, extract, path))
            if name not in PEERS:
                yield ours
            yield Row(f"Summarize {name}", size, "Command", time_command("summarize", path))
