"""Physician-marked findings that summaries keep: `python -m benchmarks.summaries.findings`.

Designs were chosen on the first, third, fifth... article by id; the others are held out.
"""

import json
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from benchmarks.data import data_path
from benchmarks.summaries.articles import (
    LONG,
    SHORT,
    extract,
    identifier,
    load,
    print_table,
    selector,
)
from evaluation.rouge import tokenize
from summarizer.article import Article
from summarizer.options import Length

METHODS = ("gtc", "gtc:h3", "lexrank", "lead", "random")
FOCUSED = Length(words=150)


def load_findings() -> dict[str, list[dict[str, str]]]:
    lines = data_path("gold/findings.jsonl").read_text(encoding="utf-8").splitlines()
    return {record["id"]: record["findings"] for record in map(json.loads, lines)}


def is_kept(passage: str, summary: Sequence[str]) -> bool:
    """Whether the summary has 80% of the passage's word pairs."""
    present = set(pairwise(tokenize(" ".join(summary))))
    pairs = list(pairwise(tokenize(passage)))
    return sum(pair in present for pair in pairs) >= 0.8 * len(pairs)


def main() -> None:
    findings = load_findings()
    kept: dict[str, tuple[list[bool], list[bool]]] = {}
    for number, document in enumerate(load("findings")):
        article = Article(document)
        chosen = {}
        for method in METHODS:
            select = selector(article, method)
            chosen |= {f"{method}, 250 words": select(SHORT), f"{method}, ratio 0.3": select(LONG)}
        chosen["gtc, 150 words"] = selector(article, "gtc")(FOCUSED)
        for finding in findings[identifier(document)]:
            focused = selector(article, "gtc", focus=finding["outcome"])
            chosen["gtc, 150 words, focus on the outcome"] = focused(FOCUSED)
            chosen["The whole body"] = range(len(article.texts))
            for name, indices in chosen.items():
                half = kept.setdefault(name, ([], []))[number % 2]
                half.append(is_kept(finding["text"], extract(article, indices)))
    print_table(
        ["Findings kept, %", "All", "Design half", "Held-out half"],
        [[name, *(100 * np.mean(x) for x in (a + b, a, b))] for name, (a, b) in kept.items()],
    )


if __name__ == "__main__":
    main()
