"""Bounds on input, set well above a long thesis (about a million characters)."""

from corpus_tools.document import InputError

MAX_FILE_BYTES = 100_000_000
MAX_TEXT_CHARACTERS = 5_000_000
# XML tags, or JSON objects and lists. An article has about 5,000, and each costs memory.
MAX_NODES = 2_000_000
# Compression and archives each count as a layer, so a .tar.gz of .xml.gz files has three.
MAX_ARCHIVE_LAYERS = 5
# An archive may expand to MAX_FILE_BYTES plus this multiple of its size. Articles reach about 10.
MAX_EXPANSION = 100


def check_file_size(size: int) -> None:
    """Refuse a file, member or record that is too large to hold in memory."""
    if size > MAX_FILE_BYTES:
        raise InputError(f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB for one file")


def check_node_count(nodes: int) -> None:
    """Refuse markup whose tree would fill the memory."""
    if nodes > MAX_NODES:
        raise InputError(f"has {nodes:,} tags or objects, over the limit of {MAX_NODES:,}")


def check_text_length(characters: int) -> None:
    """Refuse a document with more text than any article or thesis has."""
    if characters > MAX_TEXT_CHARACTERS:
        raise InputError(
            f"has {characters:,} characters of text, over the limit of {MAX_TEXT_CHARACTERS:,}"
        )
