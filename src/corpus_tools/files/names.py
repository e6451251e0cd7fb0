"""What a file's name says: its type, and whether a walk should take it."""

from pathlib import PurePosixPath

_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
_SUFFIXES = (
    ".txt", ".text", ".md", ".markdown", ".xml", ".nxml", ".bioc", ".pdf", ".html", ".htm",
    ".xhtml", ".docx", ".json", ".jsonl", ".ndjson", ".nbib", ".medline", ".ris", ".zip", ".tar",
    ".tgz",
)  # fmt: skip


def suffix_of(name: str) -> str:
    """Return the suffix under any compression: ".xml" for "a.XML.gz"."""
    path = PurePosixPath(name.lower())
    return PurePosixPath(path.stem).suffix if path.suffix in _COMPRESSED_SUFFIXES else path.suffix


def is_hidden(name: str) -> bool:
    """Tell whether any part of a path is hidden, or is a leftover of Word or macOS."""
    parts = PurePosixPath(name).parts
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in parts)


def is_wanted(name: str) -> bool:
    """Tell whether a file that is found in a folder or archive is taken as an input."""
    return suffix_of(name) in _SUFFIXES and not is_hidden(name)


def printable(name: str) -> str:
    """Escape what would break a one-line message."""
    return name if name.isprintable() else repr(name)[1:-1]
