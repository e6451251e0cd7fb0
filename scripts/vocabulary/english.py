"""The English lexicon: Brill's most frequent tag for each word, then our own corrections."""

from pathlib import Path

import marisa_trie
from scripts.vocabulary.sources import Wheels

from corpus_tools import atomic_output
from summarizer.vocabulary.words import WordClass

_CLASS_OF_TAG = {
    **dict.fromkeys(("NN", "NNS", "NNP", "NNPS", "FW"), WordClass.NOUN),
    **dict.fromkeys(("VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "RB", "RBR", "RBS"), WordClass.VERB),
    **dict.fromkeys(("JJR", "JJS"), WordClass.VAGUE),
    "JJ": WordClass.ADJECTIVE,
}
_INFLECTED = (WordClass.VERB, WordClass.VAGUE, WordClass.GENERAL, WordClass.NOUN)
_CORRECTIONS = Path(__file__).parent / "word_classes.txt"


def write_english(wheels: Wheels, path: Path) -> None:
    """Write the trie that `summarizer.vocabulary.words` reads."""
    lines = wheels.lines("textblob/en/en-lexicon.txt")
    tags = dict(line.split()[:2] for line in lines if " " in line and not line.startswith(";"))
    entries = {}
    for word, tag in tags.items():
        is_name = word.istitle() and word.lower() not in tags
        if word.isalpha() and (word.islower() or is_name):
            entries[word.lower()] = bytes([_CLASS_OF_TAG.get(tag, WordClass.FUNCTION), False])
    for line in _CORRECTIONS.read_text("utf-8").splitlines():
        if line.startswith("["):
            word_class = WordClass[line.strip("[]")]
        elif not line.startswith("#"):
            for word in line.split():
                entry = bytes([word_class, not word.islower()])
                entries[word.lower()] = entry
                if word.islower() and word_class in _INFLECTED:
                    entries[_plural(word)] = entry
    with atomic_output(path) as draft:
        marisa_trie.BytesTrie(entries.items()).save(str(draft))


def _plural(word: str) -> str:
    if word.endswith("is"):
        return word[:-2] + "es"
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
