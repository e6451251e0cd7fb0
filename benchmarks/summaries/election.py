"""Ways to choose the number of themes: `python -m benchmarks.summaries.election`."""

import numpy as np

from benchmarks.summaries.articles import SHORT, extract, load, print_table, selector
from corpus_tools import Document
from corpus_tools.runs.parallel import available_cores, ordered_map
from evaluation.rouge import Reference
from evaluation.statistics import wilcoxon_p
from summarizer.article import Article
from summarizer.options import ELECTIONS, THEME_COUNTS

CHOICES = (*ELECTIONS, *THEME_COUNTS)


def score(document: Document) -> list[list[float]]:
    article, reference = Article(document), Reference(document.abstract)
    return [
        [
            reference.score(extract(article, selector(article, m, theme_count=k)(SHORT)))[
                "rouge2"
            ].f1
            for k in CHOICES
        ]
        for m in ("gtc", "gtc:h3")
    ]


def main() -> None:
    results = ordered_map(score, load("dev"), jobs=available_cores())
    table = 100 * np.array([result for _, result in results])
    print_table(
        ["ROUGE-2 F1 at 250 words", *map(str, CHOICES), "oracle", "p, svm-rank against modularity"],
        [
            [
                name,
                *scores.mean(axis=0),
                scores.max(axis=1).mean(),
                f"{wilcoxon_p(scores[:, 0], scores[:, 1]):.2f}",
            ]
            for name, scores in zip(("learned", "h3"), table.swapaxes(0, 1), strict=True)
        ],
    )


if __name__ == "__main__":
    main()
