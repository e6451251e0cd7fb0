"""Pieces of text with their place and type, as PDFium finds them."""

import ctypes
import io
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import accumulate, groupby, repeat
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from corpus_tools.document import InputError
from corpus_tools.limits import check_text_length
from corpus_tools.readers.part_names import names_a_part
from corpus_tools.readers.pdf.clipping import clipped_text
from corpus_tools.readers.pdf.glyphs import LINE_END_HYPHEN, legible
from corpus_tools.readers.pdf.integrity import check_ending, check_expansion

MAX_PAGES = 2000


class Run(NamedTuple):
    """Text in one font on one baseline. Units are points, and y grows down the page.

    `drawn` is its place in the order in which the page is painted.
    """

    text: str
    left: float
    right: float
    baseline: float
    size: float
    font: str
    drawn: int


def _by_address(function: Any, *argument_types: Any) -> Callable[..., int | None]:
    """Rebind a PDFium function to return a plain address, which can be compared and hashed."""
    return ctypes.cast(function, ctypes.CFUNCTYPE(ctypes.c_void_p, *argument_types))  # type: ignore[type-var]


_text_object_at = _by_address(pdfium.FPDFText_GetTextObject, ctypes.c_void_p, ctypes.c_int)
_font_of = _by_address(pdfium.FPDFTextObj_GetFont, ctypes.c_void_p)

# PDFium may not be entered by two threads at once, even for different documents.
_PDFIUM_LOCK = threading.Lock()
_WORD = re.compile(r"\S+\s*")
_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+|\+\w\w$")
# Running text averages half an em a character, so a wider run has gaps in it.
_WIDEST_MEAN_ADVANCE = 0.6


def read_runs(data: bytes) -> list[list[Run]]:
    """Return each page's upright text in the order in which the file draws it."""
    check_ending(data)
    check_expansion(data)
    with _PDFIUM_LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as pdf:
                if pdfium.FPDF_GetSecurityHandlerRevision(pdf) >= 0:
                    check_expansion(_decrypted(pdf))
                return list(_pages(pdf))
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                raise InputError("is a locked PDF; save a copy without its password") from error
            raise InputError("is a truncated or corrupt PDF") from error


def _decrypted(pdf: pypdfium2.PdfDocument) -> bytes:
    """Return a file that opened with an empty password, with its streams still compressed."""
    copy = io.BytesIO()
    pdf.save(copy, flags=pdfium.FPDF_REMOVE_SECURITY)
    return copy.getvalue()


def _pages(pdf: pypdfium2.PdfDocument) -> Iterator[list[Run]]:
    if len(pdf) > MAX_PAGES:
        raise InputError(f"has {len(pdf):,} pages, over the limit of {MAX_PAGES:,}")
    characters = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
            characters += text_page.count_chars()
            check_text_length(characters)
            yield _PageText(text_page, page.get_rotation()).runs(clipped_text(page))


def _is_on_paper(run: Run) -> bool:
    """A damaged file can put text at any position, or at none (NaN)."""
    return abs(run.left) + abs(run.right) + abs(run.baseline) + run.size < 100_000


def _may_be_hidden(white: Run) -> bool:
    """White type is a title or heading on a coloured band, or else is not meant to be read."""
    return white.size <= 12 and not names_a_part(white.text.strip())


def _characters(text_page: pypdfium2.PdfTextPage) -> str:
    """Return one character for each of PDFium's indices."""
    text, count = text_page.get_text_range(), text_page.count_chars()

    def exactly(index: int) -> str:
        code = pdfium.FPDFText_GetUnicode(text_page.raw, index)
        return chr(code) if code < 0x110000 else "\1"

    # The quick call skips controls, joins surrogates, and has one code for two kinds of glyph.
    if len(text) == count:
        return re.sub("\ufffe", lambda unclear: exactly(unclear.start()), text)
    return "".join(map(exactly, range(count)))


class _PageText:
    """One page's characters. Geometry is fetched once a run, as each call into PDFium is slow."""

    def __init__(self, text_page: pypdfium2.PdfTextPage, rotation: int) -> None:
        self.handle = text_page.raw
        self.cos, self.sin = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}[rotation]
        self.box, self.matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.colour = [ctypes.c_uint() for _ in range(4)]
        self.fonts: dict[int | None, str] = {}
        self.text = _characters(text_page)

    def runs(self, clipped: set[int]) -> list[Run]:
        address = ctypes.cast(self.handle, ctypes.c_void_p).value
        owners = list(map(_text_object_at, repeat(address), range(len(self.text))))
        if clipped:
            owners = [None if owner in clipped else owner for owner in owners]
        runs: list[Run] = []
        white: set[Run] = set()
        end = 0
        for _, characters in groupby(self._run_keys(owners)):
            start, end = end, end + len(list(characters))
            if (owner := owners[start]) and not self.text[start:end].isspace():
                found = list(filter(_is_on_paper, self._object_runs(owner, start, end)))
                runs += found
                if self._is_white(start):
                    white.update(run for run in found if _may_be_hidden(run))
        return [run for run in runs if run not in white] if len(white) < len(runs) / 2 else runs

    def _run_keys(self, owners: list[int | None]) -> Iterable[object]:
        """What the characters of a run share: their text object, if that holds more than one.

        Browsers draw each letter by itself. PDFium's own spaces and line ends have no font, and
        so still part the runs of such a page; after a hyphen it adds no line end.
        """
        if 2 * len(set(owners)) > len(owners):
            sizes = list(map(pdfium.FPDFText_GetFontSize, repeat(self.handle), range(len(owners))))
            if max(sizes) > 1:  # Otherwise each object's matrix holds its size.
                lines = accumulate((c == LINE_END_HYPHEN for c in self.text[:-1]), initial=0)
                return zip(map(_font_of, owners), sizes, lines, strict=True)
        return owners

    def _is_white(self, index: int) -> bool:
        red, green, blue, _ = self.colour
        pdfium.FPDFText_GetFillColor(self.handle, index, *self.colour)
        return red.value == green.value == blue.value == 255

    def _object_runs(self, owner: int, start: int, end: int) -> Iterator[Run]:
        text, matrix = self.text, self.matrix
        while text[start].isspace():
            start += 1
        pdfium.FPDFText_GetMatrix(self.handle, start, matrix)
        along = matrix.a * self.cos + matrix.b * self.sin
        if abs(matrix.b * self.cos - matrix.a * self.sin) >= 0.1 * along:
            return
        scale = matrix.d * self.cos - matrix.c * self.sin
        size = abs(pdfium.FPDFText_GetFontSize(self.handle, start) * scale)
        run = self._run(start, end, size, self._font_name(owner, start))
        if " " in text[start : end - 1] and (
            run.right - run.left > _WIDEST_MEAN_ADVANCE * run.size * (end - start)
        ):
            for word in _WORD.finditer(text, start, end):
                yield self._run(word.start(), word.end(), run.size, run.font)
        elif run.text.strip():
            yield run

    def _run(self, start: int, end: int, size: float, font: str) -> Run:
        text, box, cos, sin = self.text[start:end].rstrip(), self.box, self.cos, self.sin
        end = start + len(text)
        pdfium.FPDFText_GetCharOrigin(self.handle, start, self.x, self.y)
        pdfium.FPDFText_GetLooseCharBox(self.handle, end - 1, box)
        if size < 2:  # A bitmap font keeps its scale in its glyphs.
            size = max(box.top - box.bottom, 2.0)
        if not text.isprintable():
            text = legible(text)
        if self.text[end : end + 1] not in "\r\n" and self.text[end].isspace():
            text += " "
        x, y = self.x.value, self.y.value
        right = max(box.right * cos + box.top * sin, box.left * cos + box.bottom * sin)
        return Run(text, x * cos + y * sin, right, x * sin - y * cos, round(size, 1), font, start)

    def _font_name(self, owner: int, index: int) -> str:
        font = _font_of(owner)
        if font not in self.fonts:
            name = ctypes.create_string_buffer(256)
            pdfium.FPDFText_GetFontInfo(self.handle, index, name, len(name), None)
            self.fonts[font] = _SUBSET_TAG.sub("", name.value.decode("latin-1"))
        return self.fonts[font]
