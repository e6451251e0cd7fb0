"""Headings that are known by their wording alone, for formats whose markup may not say."""

from corpus_tools.structure.headings import interpret


def names_a_part(text: str) -> bool:
    """Tell whether a line is a name such as "Methods" or "References", rather than a sentence."""
    if len(text) > 80 or text.count(" ") > (3 if text.endswith(".") else 8):
        return False
    meaning = interpret(text)
    return meaning.standard or meaning.matter is not None
