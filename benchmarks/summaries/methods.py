"""ROUGE of every method on the dev articles: `python -m benchmarks.summaries.methods`."""

import re
from functools import partial

import numpy as np

from benchmarks.summaries.articles import (
    LONG,
    PAPERS,
    SHORT,
    extract,
    headline,
    identifier,
    load,
    print_table,
    selector,
)
from corpus_tools import Document, parse_text
from corpus_tools.runs.parallel import available_cores, ordered_map
from evaluation.methods import label
from evaluation.oracle import greedy_oracle
from evaluation.rouge import Reference
from evaluation.statistics import bootstrap_interval, wilcoxon_p
from summarizer.article import Article

METHODS = (
    *("gtc", "ggc", "hubs", "gtc:h1", "gtc:h2", "gtc:h3", "ggc:h3", "hubs:h1", "hubs:h2"),
    *("hubs:h3", "lexrank", "sumy", "frequency", "lead", "random", "oracle"),
)
LEXRANK = METHODS.index("lexrank")
# Blunter than the summarizer's own rule, and apart from it: "This study" counts here too.
OPENER = re.compile(
    r"(?:this|these|those|that|such|it|its|they|their|he|she|however|thus|therefore|hence|moreover"
    r"|furthermore|additionally|also|consequently|nevertheless|similarly|conversely|instead|then"
    r"|finally|but|and|in addition|in contrast|for example|on the other hand)\b|\(\d+\)",
    re.IGNORECASE,
)


def score(document: Document) -> tuple[list[list[float]], list[list[float]]]:
    article, reference = Article(document), Reference(document.abstract)
    rows = []
    for method in METHODS:
        oracle = partial(greedy_oracle, article.texts, reference)
        select = oracle if method == "oracle" else selector(article, method)
        chosen = [set(select(length)) for length in (SHORT, LONG, PAPERS)]
        texts = [extract(article, indices) for indices in chosen]
        short, long, papers = map(reference.score, texts)
        rouge = [short[measure].f1 for measure in ("rouge2", "rouge1", "rougeLsum")]
        rouge += [long["rouge2"].recall, papers["rouge2"].recall, papers["rougeSU4"].recall]
        words = [len(" ".join(text).split()) for text in texts]
        dangling = [
            100
            * np.mean([bool(OPENER.match(article.texts[i])) and i - 1 not in kept for i in kept])
            for kept in chosen[:2]
        ]
        rows.append([*(100 * value for value in rouge), *words, *dangling])
    bare = Article(parse_text(" ".join(article.texts).lower()))
    return rows, [headline(bare, reference, selector(bare, m)) for m in ("gtc", "lexrank")]


def main() -> None:
    documents = load("dev")
    results = [result for _, result in ordered_map(score, documents, jobs=available_cores())]
    table, bare = map(np.array, zip(*results, strict=True))
    means, (low, high) = table.mean(axis=0), bootstrap_interval(table, 0)
    print_table(
        [
            "Method",
            "ROUGE-2 F1",
            "× LexRank",
            "ROUGE-1 F1",
            "ROUGE-Lsum F1",
            "Words",
            "Dangling %",
            "ROUGE-2 recall at 0.3",
            "× LexRank",
            "Words",
            "Dangling %",
        ],
        [
            [
                label(method),
                f"{row[0]:.1f} [{low[m, 0]:.1f}, {high[m, 0]:.1f}]",
                f"{row[0] / means[LEXRANK, 0]:.2f}",
                *(*row[1:3], round(row[6]), row[9], row[3]),
                f"{row[3] / means[LEXRANK, 3]:.2f}",
                *(round(row[7]), row[10]),
            ]
            for m, (method, row) in enumerate(zip(METHODS, means, strict=True))
        ],
    )
    print(f"gtc against lexrank: p = {wilcoxon_p(table[:, 0, 0], table[:, LEXRANK, 0]):.0e}\n")
    print_table(
        ["Method, 30% of sentences", "ROUGE-2 recall", "ROUGE-SU4 recall", "Words"],
        [[label(m), *row[4:6], round(row[8])] for m, row in zip(METHODS, means, strict=True)],
    )
    is_elife = np.array([identifier(d).lower().startswith("elife") for d in documents])
    pairs = table[:, [0, LEXRANK]][:, :, [0, 3]]
    groups = {"eLife": pairs[is_elife], "Others": pairs[~is_elife], "All, stripped": bare}
    print_table(
        ["Articles", "n", "F1 at 250", "LexRank", "×", "Recall at 0.3", "LexRank", "×"],
        [
            [name, len(group), *(c for a, b in group.mean(0).T for c in (a, b, f"{a / b:.2f}"))]
            for name, group in groups.items()
        ],
    )


if __name__ == "__main__":
    main()
