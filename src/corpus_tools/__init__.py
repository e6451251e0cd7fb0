"""Read articles in any supported format into sections and sentences with source offsets."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from corpus_tools.document import Document, InputError, Section, SectionKind, Sentence
    from corpus_tools.files.inputs import iter_inputs
    from corpus_tools.files.unpacking import Input
    from corpus_tools.output import atomic_output
    from corpus_tools.parsing import parse_input, parse_text, read_document

__all__ = [
    "Document",
    "Input",
    "InputError",
    "Section",
    "SectionKind",
    "Sentence",
    "atomic_output",
    "iter_inputs",
    "parse_input",
    "parse_text",
    "read_document",
]

_MODULES = {
    "Input": "files.unpacking",
    "iter_inputs": "files.inputs",
    "atomic_output": "output",
    "parse_input": "parsing",
    "parse_text": "parsing",
    "read_document": "parsing",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'document')}"), name)
