"""The abbreviations that a summary uses without their definition."""

import re
from collections.abc import Sequence

from summarizer.concepts.model import Abbreviation, Linking


def undefined_abbreviations(
    texts: Sequence[str], chosen: Sequence[int], linking: Linking
) -> tuple[Abbreviation, ...]:
    """Return them in alphabetical order."""
    extract = "\n".join(texts[sentence] for sentence in chosen)
    kept = set(chosen)
    undefined = [
        abbreviation
        for abbreviation in linking.abbreviations
        if abbreviation.sentence not in kept
        and _is_used(abbreviation.short, extract)
        and f"{abbreviation.long} ({abbreviation.short}" not in extract
    ]
    return tuple(sorted(undefined, key=lambda abbreviation: abbreviation.short.casefold()))


_WORD_END = re.compile(r"s?(?!\w)")


def _is_used(short: str, extract: str) -> bool:
    # Compiling a pattern for each abbreviation would cost more than the rest of the selection.
    start = -1
    while (start := extract.find(short, start + 1)) >= 0:
        begins_word = not extract[start - 1 : start].isalnum()
        if begins_word and _WORD_END.match(extract, start + len(short)):
            return True
    return False
