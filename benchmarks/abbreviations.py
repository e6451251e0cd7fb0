"""Abbreviation pairs on Ab3P: `python -m benchmarks.abbreviations`.

scispaCy's detector runs beside ours where it is installed (see .ci/scispacy).
"""

import lzma
import re
import time
from collections.abc import Callable
from importlib.util import find_spec

from benchmarks.data import data_path
from corpus_tools import parse_text
from summarizer.concepts.abbreviations import find_definitions

Pairs = set[tuple[str, str]]


def read_ab3p() -> list[tuple[str, Pairs]]:
    """Return each abstract with its (short, long) pairs; lines after // are comments."""
    corpus = lzma.decompress(data_path("gold/ab3p-med1250.txt.xz").read_bytes()).decode("latin-1")
    abstracts = []
    for record in re.split(r"\n\s*\n(?=\d+\s*\n)", corpus.strip()):
        _, title, abstract, *rest = record.split("\n")
        fields = [line.strip().split("|") for line in rest if line.startswith(" ") and "|" in line]
        abstracts.append(
            (f"{title.strip()} {abstract}", {(row[0], row[1].strip()) for row in fields})
        )
    return abstracts


def our_pairs(sentences: list[str]) -> Pairs:
    return {(d.short, sentences[d.sentence][d.start : d.end]) for d in find_definitions(sentences)}


def scispacy_detector() -> Callable[[list[str]], Pairs]:
    import scispacy.abbreviation  # noqa: F401
    import spacy
    from scispacy.custom_tokenizer import combined_rule_tokenizer

    nlp = spacy.blank("en")
    nlp.tokenizer = combined_rule_tokenizer(nlp)
    nlp.add_pipe("abbreviation_detector")
    return lambda sentences: {
        (short.text, short._.long_form.text) for short in nlp(" ".join(sentences))._.abbreviations
    }


def main() -> None:
    abstracts = read_ab3p()
    texts = [[s.text for s in parse_text(text).sentences] for text, _ in abstracts]
    detectors: dict[str, Callable[[list[str]], Pairs]] = {"ours": our_pairs}
    if find_spec("scispacy"):
        detectors["scispaCy"] = scispacy_detector()
    print("| Detector | Precision | Recall | F1 | CPU seconds |\n|---|---|---|---|---|")
    for name, detect in detectors.items():
        start = time.process_time()
        found = [detect(sentences) for sentences in texts]
        seconds = time.process_time() - start
        right = sum(len(pairs & gold) for pairs, (_, gold) in zip(found, abstracts, strict=True))
        n_found, n_gold = sum(map(len, found)), sum(len(gold) for _, gold in abstracts)
        scores = right / n_found, right / n_gold, 2 * right / (n_found + n_gold)
        print(f"| {name} |", *(f"{score:.3f} |" for score in scores), f"{seconds:.2f} |")


if __name__ == "__main__":
    main()
