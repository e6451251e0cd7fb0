"""The Symbol font's signs, which Word and its PDFs store as private-use characters."""

_SIGNS = zip(
    b"abcdeghklmpstwD<=>+-\xa3\xb3\xb1\xb4\xb0\xb7", "αβχδεγηκλμπστωΔ<=>+−≤≥±×°•", strict=True
)
SYMBOL_FONT = {0xF000 + code: sign for code, sign in _SIGNS}
