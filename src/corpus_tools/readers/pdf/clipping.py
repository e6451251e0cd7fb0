"""Text that a PDF draws but never shows, as when a figure is a cropped copy of a whole page."""

import ctypes
from collections.abc import Iterator
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

_DEEPEST_FORM = 10
_MOST_CORNERS = 8


def clipped_text(page: pypdfium2.PdfPage) -> set[int]:
    """Return the addresses of the text objects that lie outside their embedded graphic's frame."""
    handle = page.raw
    objects = (
        pdfium.FPDFPage_GetObject(handle, at) for at in range(pdfium.FPDFPage_CountObjects(handle))
    )
    forms = [o for o in objects if pdfium.FPDFPageObj_GetType(o) == pdfium.FPDF_PAGEOBJ_FORM]
    return {ctypes.addressof(text.contents) for form in forms for text in _clipped_in(form, 0)}


def _clipped_in(form: Any, depth: int) -> Iterator[Any]:
    for at in range(pdfium.FPDFFormObj_CountObjects(form)):
        child = pdfium.FPDFFormObj_GetObject(form, at)
        kind = pdfium.FPDFPageObj_GetType(child)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT and _is_clipped(child):
            yield child
        elif kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            yield from _clipped_in(child, depth + 1)


def _is_clipped(text: Any) -> bool:
    clip = pdfium.FPDFPageObj_GetClipPath(text)
    left, bottom, right, top, x, y = (ctypes.c_float() for _ in range(6))
    pdfium.FPDFPageObj_GetBounds(text, left, bottom, right, top)
    centre = (left.value + right.value) / 2, (bottom.value + top.value) / 2
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
        corners = []
        for at in range(count if count <= _MOST_CORNERS else 0):
            pdfium.FPDFPathSegment_GetPoint(
                pdfium.FPDFClipPath_GetPathSegment(clip, path, at), x, y
            )
            corners.append((x.value, y.value))
        for middle, values in zip(centre, zip(*corners, strict=True), strict=False):
            if not min(values) <= middle <= max(values):
                return True
    return False
