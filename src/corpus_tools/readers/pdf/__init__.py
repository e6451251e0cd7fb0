"""PDF articles, read by their layout: runs -> lines -> boxes -> passages -> blocks."""

from corpus_tools.blocks import Block, Role
from corpus_tools.document import InputError
from corpus_tools.readers.pdf.body import join_passages, running_text, without_captions
from corpus_tools.readers.pdf.boxes import stack_lines
from corpus_tools.readers.pdf.design import Design, is_caption
from corpus_tools.readers.pdf.front import find_title, split_abstract
from corpus_tools.readers.pdf.furniture import without_furniture
from corpus_tools.readers.pdf.lines import join_runs
from corpus_tools.readers.pdf.order import reading_order
from corpus_tools.readers.pdf.passages import split_box
from corpus_tools.readers.pdf.runs import read_runs

__all__ = ["read"]


def read(data: bytes) -> list[Block]:
    """Return the title, the abstract and the running text with its headings."""
    lines = without_furniture([join_runs(page) for page in read_runs(data)])
    pages = stack_lines(lines)
    # A scan often has a typed cover sheet or stamp.
    words = sum(box.words for page in pages for box in page)
    if not words or (words < 300 and 2 * sum(map(bool, pages)) < len(pages)):
        raise InputError("is a scanned PDF with no text; run OCR on it first")
    design = Design(pages)
    title_box, title = find_title(pages, design)
    # Table cells and figure labels would only blur the columns. The opening page has its own.
    boxes = [
        box
        for page in pages
        for box in reading_order(
            [box for box in page if box.page == 1 or is_caption(box) or design.is_in_column(box)]
        )
        if box is not title_box
    ]
    passages = [
        passage for box in without_captions(boxes, design) for passage in split_box(box, design)
    ]
    abstract, rest = split_abstract(passages, design)
    return [
        Block(Role.TITLE, title.replace("-\n", "-")),
        *join_passages(abstract, Role.ABSTRACT),
        *join_passages(running_text(rest, design), Role.PARAGRAPH),
    ]
