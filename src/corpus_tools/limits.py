"""Bounds on input, set well above a long thesis (about a million characters)."""

from corpus_tools.document import InputError

MAX_FILE_BYTES = 100_000_000
MAX_TEXT_CHARACTERS = 5_000_000
# Compression and archives each count as a layer, so a .tar.gz of .xml.gz files has three.
MAX_ARCHIVE_LAYERS = 5
# An archive may expand to MAX_FILE_BYTES plus this multiple of its size. Articles reach about 10.
MAX_EXPANSION = 100


def check_text_length(characters: int) -> None:
    """Refuse a document with more text than any article or thesis has."""
    if characters > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"has {characters:,} characters of text, over the limit of {MAX_TEXT_CHARACTERS:,}"
        )
