"""What a heading's wording says about the text under it."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from corpus_tools.document import SectionKind


class Matter(Enum):
    """The parts of an article that are not its body."""

    ABSTRACT = auto()
    ASIDE = auto()  # Never body, and the body may go on after it.
    DECLARATION = auto()  # Body where it is part of the methods.
    BACK = auto()
    REFERENCES = auto()


class Meaning(NamedTuple):
    """A heading without its number, and what it announces.

    `standard` marks a name that opens a main section. `depth` comes from the number, if any.
    """

    name: str
    depth: int
    kind: SectionKind | None
    standard: bool
    matter: Matter | None


_NUMBER = re.compile(
    r"(?:chapter\s+)?(?:(\d{1,2}(?:\.\d{1,2}){0,4})(?:[.):]\s*|\s+)|[IVX]{1,4}[.):]\s+)[|–—]?\s*",
    re.IGNORECASE,
)
_REMARK = re.compile(r" [(\[].*[)\]]$")
_SUBJECTS = r"(?:materials?|patients?|subjects?|participants|data|(?:research |study )?design)"
_METHODS = r"(?:methods?|methodology|procedures?)"
_CLOSING = r"(?:con[cl]{1,2}u[st]ions?|concluding (?:remarks?|comments?))"
_STANDARD = {
    SectionKind.INTRODUCTION: r"(?:general )?(?:introduction|backgrounds?)(?: and \w+)?|main",
    SectionKind.METHODS: (
        rf"(?:{_SUBJECTS},? (?:and )?){{0,2}}(?:online |star.?|research )?(?:methods?|methodology)"
        rf"(?: and (?:{_SUBJECTS}|analysis|procedures))?"
        rf"|experimental(?: section| details| {_METHODS})?"
    ),
    SectionKind.RESULTS: (
        r"results?(?: and (?:discussions?|analysis))?|findings"
        r"|case (?:reports?|presentations?|description|history|series)|report of (?:a )?cases?"
    ),
    SectionKind.DISCUSSION: rf"(?:general )?discus+ions?(?: and {_CLOSING})?|comment",
    SectionKind.CONCLUSION: rf"(?:summary and )?{_CLOSING}(?: and [\w ]+)?",
}
_SUGGESTIVE = {
    SectionKind.RESULTS: r"results?\b|findings|cases? \w+$",
    SectionKind.DISCUSSION: r"discussion|limitation|implication|future|strengths|interpretation",
    SectionKind.CONCLUSION: r"conclu|summary|outlook|perspectives?$|recommendations",
    SectionKind.METHODS: (
        r"method|material|statistic|participants|subjects$|patients$|design|procedure|protocol"
        r"|interventions?$|measures|measurements|sample size|data (?:coll|anal)|setting"
        r"|implementation|power calculation"
    ),
    SectionKind.INTRODUCTION: (
        r"introduction|background|objectives?\b|aims?\b|purpose|rationale|hypothes|context$"
        r"|importance$|literature review|related work|research question"
    ),
}
_MATTER = {
    Matter.ABSTRACT: r"(?:structured )?abstract|a b s t r a c t",
    Matter.REFERENCES: (
        r"references?(?: and notes| list| cited)?|bibliography|(?:literature|works) cited"
    ),
    Matter.BACK: (
        r"acknowledge?ments?(?: and .*)?|(?:credit )?(?:authors?'?s? |authorship )contributions?.*"
        r"|contribut(?:ions|ors)(?: of authors)?|authors?'?s? (?:information|details|notes?)"
        r"|(?:(?:declarations?|statement|disclosure) of |potential )*"
        r"(?:(?:competing|conflicting) (?:financial )?|conflicts? of |duality of )interests?.*"
        r"|declarations?(?: of interests?)?|(?:financial |author )?disclosures?(?: statement)?"
        r"|appendi(?:x|ces)\b.*|pre-?publication history|(?:foot|end) ?notes?|publisher'?s note"
        r"|(?:electronic |online )?(?:supplementa(?:ry|l)|supporting) "
        r"(?:materials?|information|data|files?|figures?|tables?)\b.*"
        r"|additional (?:information|(?:data )?files?|materials?)|associated data|disclaimer"
        r"|figure (?:legends?|captions?)|(?:figures|tables)(?: and (?:figures|tables))?"
        r"|decision letter|author response|peer review.*|about the authors?|contributor information"
    ),
    Matter.ASIDE: (
        r"key ?words?|index terms|(?:list of |non-?standard )?abbreviations?(?: used.*| and \w+)?"
        r"|(?:sources? of )?(?:funding|financial support|grant support)"
        r"(?: sources?| statement| information| and \w+)?|role of (?:the )?(?:fund|sponsor).*"
        r"|(?:data|code)(?: and \w+)? (?:availability|sharing|accessibility)(?: statement)?"
        r"|availability of (?:supporting )?data.*|accession (?:numbers?|codes?)"
        r"|(?:authors?'?s?|editors?'?s?|lay|plain[ -]\w+) summary|(?:elife )?digest|synopsis"
        r"|highlights|(?:key|clinical) (?:messages?|points)|(?:graphical|multilingual) abstracts?"
        r"|significance statement|research in context|what (?:is|was) (?:already )?known.*"
        r"|what (?:does )?this (?:study|paper) adds?|strengths and limitations of this study"
        r"|article (?:info|history|summary)|(?:table of )?contents|copyright|open access"
        r"|correspondence|corresponding author|(?:author )?affiliations?|glossary|orcid.*"
    ),
    Matter.DECLARATION: (
        r"(?:compliance with )?ethic(?:s|al)(?: committee)?"
        r"(?: approvals?| statement| declarations?| standards)?(?: and consent.*)?"
        r"|(?:patient |informed )?consent(?: for publication| to \w+| statement)?"
        r"|(?:clinical )?trial registration.*|registration|provenance and peer review|notes?"
        r"|institutional review board statement"
    ),
}


def _any_of(patterns: dict[SectionKind, str] | dict[Matter, str]) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{key.name}>{value})" for key, value in patterns.items()))


_STANDARD_NAME = _any_of(_STANDARD)
_SUGGESTIVE_WORD = _any_of(_SUGGESTIVE)
_MATTER_NAME = _any_of(_MATTER)


@lru_cache(maxsize=1024)
def interpret(heading: str) -> Meaning:
    """Read a heading such as "2. MATERIALS & METHODS"."""
    name = " ".join(heading.split())
    depth = 0
    if (number := _NUMBER.match(name)) and number.end() < len(name):
        depth = (number[1] or "").count(".") + 1
        name = name[number.end() :]
    name = name.rstrip(":. ")
    key = (
        name[:200]
        .lower()
        .replace("’", "'")
        .replace("`", "'")
        .replace("&", "and")
        .replace("/", " and ")
    )
    key = " ".join(_REMARK.sub("", key).split())
    if found := _STANDARD_NAME.fullmatch(key):
        return Meaning(name, depth, SectionKind[str(found.lastgroup)], True, None)
    if found := _MATTER_NAME.fullmatch(key):
        return Meaning(name, depth, None, False, Matter[str(found.lastgroup)])
    found = _SUGGESTIVE_WORD.search(key) if key.count(" ") < 6 else None
    return Meaning(name, depth, SectionKind[str(found.lastgroup)] if found else None, False, None)
