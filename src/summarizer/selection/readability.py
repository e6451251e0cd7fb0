"""Find the sentences that cannot be read without the one before them."""

import re
from collections.abc import Sequence

from summarizer.selection.budget import Passage

_OPENERS = re.compile(
    r"""["“'‘]?(?:
      (?:thus|therefore|hence|however|moreover|furthermore|further(?=\s?,)|additionally|also
        |besides|consequently|accordingly|nevertheless|nonetheless|similarly|likewise|conversely
        |instead|indeed|otherwise|meanwhile|again|then|thereafter|afterwards?|subsequently|next
        |finally|lastly|(?:second|third|fourth|fifth)(?:ly|(?=\s?,))|specifically|namely|rather
        |alternatively|still|yet|but|and|or|nor|so|thereby|correspondingly|equally(?=\s?,)
        |in\s(?:addition(?!\sto)|contrast(?!\s(?:to|with))|particular|turn|fact|other\swords
          |comparison(?!\s(?:to|with))|both\scases|doing\sso)
        |by\s(?:contrast|comparison)|on\sthe\s(?:other\shand|contrary)|as\sa\s(?:result|consequence)
          (?!\sof)|as\ssuch|for\s(?:example|instance)|that\sis|even\sso|at\sthe\ssame\stime
        |the\s(?:former|latter|same|other|remaining|remainder|rest|above|opposite)
        |another|others|such|they|their|its|he|she|his|her|those(?!\s(?:who|with|in)\b)
        |it(?!\s(?:is|was|has\sbeen|seems|appears|remains|(?:can|should|may|must)\sbe)
          (?:\s\w+){0,3}\s(?:that|whether|to|if|how)\b)
        |both(?=\s(?:were|was|are|had|have)\b)|\w+\sof\s(?:them|these))
      |(?:(?:in|for|of|to|with|at|on|by|among|despite|after|during|from|under|given|all|based\son
          |because\sof|due\sto|(?:consistent|in\sline)\swith|(?:taken\s)?together\s?,?)\s)?
        (?:this|these)(?!\s(?:[\w-]+,?\s){0,5}?
          (?:study|trial|paper|article|report|work|review|investigation|rct)\b|\sis\sthe\sfirst)
    )(?![\w-])
    |\(?(?:\d{1,2}|[a-h]|[ivx]{1,4})\s?\)\s""",
    re.IGNORECASE | re.VERBOSE,
)
_POINTER = re.compile(
    r"(?:are|is) (?:shown|presented|summari[sz]ed|given|listed|indicated|reported|displayed"
    r"|provided|described|illustrated|depicted) in \(?(?:table|fig)"
    r"|(?:table|figure|fig\.) ?\w+ (?:shows|presents|summari[sz]es|gives|lists|displays|provides"
    r"|describes|illustrates|depicts) the "
)
_SENTENCE_END = re.compile(r"""[.!?]\s?["”'’)\]]*$""")


def leans_back(text: str) -> bool:
    """Whether a sentence opens with a connective, a pronoun or an item number."""
    return _OPENERS.match(text) is not None


def is_statement(text: str) -> bool:
    """Whether a text says something whole, unlike a heading, a list's lead-in, a sentence with
    an open bracket, or one that only points to a table or figure."""
    if not _SENTENCE_END.search(text[-6:]) or text.count("(") != text.count(")"):
        return False
    lower = text.lower()
    return not (("table" in lower or "fig" in lower) and _POINTER.search(lower))


def standing(text: str) -> float:
    """Return the share of its worth that a sentence keeps when it is read out of its place."""
    if not is_statement(text):
        return 0.3
    # "This study" mostly means the authors' own, but may mean one that they have just cited.
    return 0.8 if text[:5].lower() == "this " and not leans_back(text) else 1


def passages_of(texts: Sequence[str], longest: int = 4) -> list[Passage]:
    """Return each sentence after those that it leans on."""
    passages: list[Passage] = []
    for index, text in enumerate(texts):
        context = passages[-1][1 - longest :] if passages and leans_back(text) else ()
        passages.append((*context, index))
    return passages
