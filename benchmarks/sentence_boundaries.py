"""Sentence boundaries on CRAFT's 97 articles, beside pysbd and spaCy's sentencizer.

Each splitter gets one paragraph at a time. Only boundaries inside a paragraph count, since its end
is free; "whole sentences" needs both ends right, and includes headings.
"""

import argparse
import json
import lzma
import re
import time
from collections.abc import Callable

from benchmarks.data import data_path
from corpus_tools.prose.citations import mark_citations
from corpus_tools.prose.sentences import sentence_spans

Span = tuple[int, int]
Splitter = Callable[[list[str]], list[list[Span]]]


def ours(paragraphs: list[str]) -> list[list[Span]]:
    return [sentence_spans(text) for text in mark_citations(paragraphs)]


def ours_lower_cased(paragraphs: list[str]) -> list[list[Span]]:
    lowered = [text.replace("İ", "I").lower() for text in paragraphs]
    return [sentence_spans(text, caseless=True) for text in mark_citations(lowered)]


def peers() -> dict[str, Splitter]:
    import pysbd
    import spacy

    segmenter = pysbd.Segmenter(language="en", clean=False, char_span=True)
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return {
        "pysbd": lambda texts: [[(s.start, s.end) for s in segmenter.segment(t)] for t in texts],
        "spaCy sentencizer": lambda texts: [
            [(s.start_char, s.end_char) for s in doc.sents] for doc in nlp.pipe(texts)
        ],
    }


def load_craft() -> list[tuple[str, list[Span]]]:
    with lzma.open(data_path("gold/craft-sentences.jsonl.xz"), "rt", encoding="utf-8") as lines:
        return [(row["text"], row["sentences"]) for row in map(json.loads, lines)]


def f1(found: set, gold: set) -> float:
    return 2 * len(found & gold) / (len(found) + len(gold))


def score(split: Splitter, articles: list[tuple[str, list[Span]]]) -> tuple[float, float, float]:
    """Return the F1 of inner boundaries and of whole sentences, and CPU seconds per article."""
    found, gold, free = set(), set(), set()
    seconds = 0.0
    for number, (text, sentences) in enumerate(articles):
        paragraphs = list(re.finditer(r"\S(?:.*\S)?", text))
        started = time.process_time()
        result = split([paragraph[0] for paragraph in paragraphs])
        seconds += time.process_time() - started
        gold |= {(number, start, start + len(text[start:end].rstrip())) for start, end in sentences}
        for paragraph, spans in zip(paragraphs, result, strict=True):
            free.add((number, paragraph.end()))
            for start, end in spans:
                start, end = paragraph.start() + start, paragraph.start() + end
                found.add((number, start, start + len(text[start:end].rstrip())))
    ends = [{(number, end) for number, _, end in spans} - free for spans in (found, gold)]
    return f1(*ends), f1(found, gold), seconds / len(articles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, help="use only this many; pysbd takes minutes")
    articles = load_craft()[: parser.parse_args().articles]
    splitters = {"corpus_tools": ours, **peers(), "corpus_tools, lower-cased": ours_lower_cased}
    print("| Splitter | Boundary F1 | Whole sentences F1 | ms per article |\n|---|---|---|---|")
    for name, split in splitters.items():
        boundaries, sentences, seconds = score(split, articles)
        print(f"| {name} | {boundaries:.4f} | {sentences:.4f} | {1000 * seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
