"""Authors' names in citations such as "Okoro et al." and "(Hand and Brain, 2019)"."""

import re
from dataclasses import replace

import numpy as np

from summarizer.vocabulary.tokens import Tokens, name_keys
from summarizer.vocabulary.words import WordClass

_ET = name_keys(["et"])[0][0]
_CITED_YEAR = re.compile(r"(?:19|20)\d\d[a-z]?[);,\]]")


def without_authors(tokens: Tokens) -> Tokens:
    """Turn cited surnames into function words, so that they name no concept."""
    words = tokens.words
    authors = np.flatnonzero(tokens.keys[1:] == _ET).tolist()
    is_long_number = (tokens.classes == WordClass.NUMBER) & (tokens.ends - tokens.starts >= 4)
    for index in np.flatnonzero(is_long_number[1:]).tolist():
        if words[index][0].isupper() and _CITED_YEAR.match(tokens.text, tokens.starts[index + 1]):
            authors.append(index)
            coauthor = index - 1 - (words[index - 1] == "and")
            gap = tokens.text[tokens.ends[coauthor] : tokens.starts[index]]
            if coauthor >= 0 and gap in (" and ", " & ") and words[coauthor][0].isupper():
                authors.append(coauthor)
    cited = np.zeros(len(tokens), bool)
    cited[authors] = True
    cited[:-1] |= cited[1:] & tokens.hyphenated[:-1]
    return replace(
        tokens,
        classes=np.where(cited, np.uint8(WordClass.FUNCTION), tokens.classes),
        hyphenated=tokens.hyphenated & ~cited,
    )
