"""What an article's design says is running text: its type and the columns that it fills."""

import re
from collections import Counter, defaultdict
from itertools import islice

from corpus_tools.readers.pdf.boxes import Box, Style
from corpus_tools.readers.pdf.order import Span
from corpus_tools.structure.notices import CAPTION

_LETTER_SPACED = re.compile(r"^(?:[A-Za-z]{1,2} ){3,}")
_SECOND_STYLE_SHARE = 0.25
_MOST_COLUMNS = 12
_MOST_ROW_CHECKS = 400


def is_caption(box: Box) -> bool:
    start = _LETTER_SPACED.sub(lambda label: label[0].replace(" ", ""), box.text[:80])
    return bool(CAPTION.match(start) or CAPTION.match(box.lines[0].text))


class Design:
    """The body's styles, most used first, and where its columns stand on each page."""

    def __init__(self, pages: list[list[Box]]) -> None:
        self._pages = pages
        self._table_captions = [
            [box for box in page if box.text[:5].lower() == "table" and is_caption(box)][:5]
            for page in pages
        ]
        boxes = [box for page in pages for box in page if not is_caption(box)]
        self.styles = _body_styles(boxes or [box for page in pages for box in page])
        self.size = self.styles[0].size
        text = [box for box in boxes if self.has_body_size(box)]
        widths: Counter[int] = Counter()
        for box in text:
            widths[10 * round(box.width / 10)] += _weight(box)
        self.width = max(widths, key=widths.__getitem__, default=0)
        self._columns: defaultdict[int, list[Span]] = defaultdict(list)
        usual: Counter[Span] = Counter()
        for box in filter(self._fills_column, text):
            self._columns[box.page].append((box.left, box.right))
            usual[5 * round(box.left / 5), 5 * round(box.right / 5)] += _weight(box)
        self._usual_columns = [span for span, _ in usual.most_common(_MOST_COLUMNS)]

    def is_body(self, style: Style) -> bool:
        return any(body.matches(style) for body in self.styles)

    def has_body_size(self, box: Box) -> bool:
        return any(style.has_size(box.style.size) for style in self.styles)

    def is_in_column(self, box: Box) -> bool:
        """Tell whether a box has a text column to itself, unlike a sidebar or a table's cell."""
        if self._is_tabulated(box):
            return False
        if self._fills_column(box):
            return not self._encloses_cells(box)
        slack = self.size
        for columns in (self._columns[box.page][:_MOST_ROW_CHECKS], self._usual_columns):
            around = [
                (right - left, left, right)
                for left, right in columns
                if left - 2 * slack <= box.left and box.right <= right + 2 * slack
            ]
            if around:
                _, left, right = min(around)
                if not self._shares_row(box, left + slack, right - slack):
                    return True
        return False

    def is_under_float(self, box: Box) -> bool:
        """Tell whether the nearest text above a box belongs to a table or figure."""
        above = [
            other
            for other in islice(self._pages[box.page - 1], _MOST_ROW_CHECKS)
            if other.bottom < box.top and other.left < box.right and box.left < other.right
        ]
        nearest = max(above, key=lambda other: other.bottom, default=None)
        return nearest is not None and (
            is_caption(nearest) or not self.is_in_column(nearest) or not nearest.clause_words
        )

    def _fills_column(self, box: Box) -> bool:
        is_tall = len(box.lines) >= 8 and box.width >= 14 * self.size and box.is_prose
        return is_tall or box.width >= 0.85 * self.width

    def _is_tabulated(self, box: Box) -> bool:
        """Spot a wide cell under a table's caption, by the row's name in the same column."""
        return any(
            caption.bottom < box.top
            and caption.left + 2 * self.size < box.left < caption.left + 0.5 * self.width
            and any(
                abs(name.left - caption.left) < self.size
                and name.right < box.left
                and box.top - self.size < name.bottom
                and name.top < box.bottom
                and name.text[:3].isalpha()
                for name in islice(self._pages[box.page - 1], _MOST_ROW_CHECKS)
            )
            for caption in self._table_captions[box.page - 1]
        )

    def _encloses_cells(self, box: Box) -> bool:
        """In a table set like the body, rows and notes stack into boxes that overlap its cells."""
        cells = sum(
            other.top < box.bottom
            and box.top < other.bottom
            and box.left - self.size < other.left < box.right - self.size
            and box.style.has_size(other.style.size)
            and other is not box
            for other in islice(self._pages[box.page - 1], _MOST_ROW_CHECKS)
        )
        return cells >= max(2, len(box.lines) / 6)

    def _shares_row(self, box: Box, left: float, right: float) -> bool:
        return any(
            other is not box
            and other.top < box.bottom
            and box.top < other.bottom
            and (left < other.right <= box.left or box.right <= other.left < right)
            # A heading's number or a bullet may stand apart from its text.
            and not (other.right <= box.left and len(other.lines[0].text) <= 5)
            # The labels of a figure that the text flows around are no cells.
            and (other.style.size > 0.85 * box.style.size or not box.is_prose)
            for other in islice(self._pages[box.page - 1], _MOST_ROW_CHECKS)
        )


def _weight(box: Box) -> int:
    return 1000 * box.clause_words + box.words


def _body_styles(boxes: list[Box]) -> list[Style]:
    """The style that sets most sentences, and any other that sets a good part of them."""
    weights: Counter[Style] = Counter()
    pages: defaultdict[Style, set[int]] = defaultdict(set)
    for box in boxes:
        # The first page counts less, or a short paper's abstract could outweigh its body.
        weights[box.style] += _weight(box) * (1 if box.page == 1 else 2)
        pages[box.style].add(box.page)
    (main, _), *others = weights.most_common()
    share = _SECOND_STYLE_SHARE * weights.total()
    return [main] + [style for style, weight in others if weight >= share and max(pages[style]) > 2]
