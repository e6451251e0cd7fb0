"""An evaluation as a Markdown table and as CSV."""

import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import TextIO

from corpus_tools import atomic_output
from evaluation.methods import ORACLE, label
from evaluation.results import VALUES, Evaluation
from evaluation.rouge import MEASURES
from summarizer.options import DEFAULT_RATIO, Length

_VALUE_NAMES = {"f1": "F1", "recall": "recall", "precision": "precision"}
_FORMULA_STARTS = ("=", "+", "-", "@")


def markdown_table(evaluation: Evaluation) -> str:
    """Return the table of methods, under a line that says what was scored and above the tests."""
    header = ["Method", "Words", "Value", *(f"ROUGE-{m.removeprefix('rouge')}" for m in MEASURES)]
    header += [f"p vs {baseline}" for baseline in evaluation.baselines]
    rows = [_row(evaluation, name, value) for value in _VALUE_NAMES for name in evaluation.methods]
    lines = [
        f"Articles: {len(evaluation.sources)} scored, {len(evaluation.left_out)} left out. "
        f"Length: {_describe(evaluation.length)}.",
        "",
        *_align([header, *rows]),
        "",
        f"Means in percent, with 95% bootstrap intervals (seed {evaluation.seed}).",
    ]
    if evaluation.baselines:
        lines.append("p: two-sided Wilcoxon signed-rank test on ROUGE-2, paired by article.")
    for value, name in _VALUE_NAMES.items():
        statistic, p = evaluation.friedman(value=value)
        if not math.isnan(p):
            lines.append(f"Friedman test on ROUGE-2 {name}: chi-square {statistic:.1f}, p {p:.2g}.")
    return "\n".join(lines)


def save_results(evaluation: Evaluation, folder: Path) -> None:
    """Write articles.csv, methods.csv and the plot lengths.png into `folder`."""
    from evaluation.plot import plot_lengths

    for name, write in (("articles.csv", write_articles), ("methods.csv", write_methods)):
        with atomic_output(folder / name) as draft, draft.open("w", encoding="utf-8") as file:
            write(evaluation, file)
    with atomic_output(folder / "lengths.png") as draft:
        plot_lengths(evaluation).savefig(draft, format="png", dpi=150)


def write_articles(evaluation: Evaluation, file: TextIO) -> None:
    """Write a CSV row for each article and method."""
    columns = [f"{measure}_{value}" for measure, value in product(MEASURES, VALUES)]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["source", "title", "method", "words", *columns])
    for article, names in enumerate(zip(evaluation.sources, evaluation.titles, strict=True)):
        for index, method in enumerate(evaluation.methods):
            scores = evaluation.scores[article, index].ravel().tolist()
            words = evaluation.words[article, index]
            writer.writerow([*map(_as_text, names), method, words, *scores])


def write_methods(evaluation: Evaluation, file: TextIO) -> None:
    """Write a CSV row for each method, measure and value, with its interval and tests."""
    tests = [f"wilcoxon_p_{baseline}" for baseline in evaluation.baselines]
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(
        ["method", "words", "measure", "value", "mean", "low", "high", *tests, "friedman_p"]
    )
    for measure, value in product(MEASURES, VALUES):
        _, friedman = evaluation.friedman(measure, value)
        for method, words in zip(evaluation.methods, evaluation.words.mean(axis=0), strict=True):
            estimate = evaluation.estimate(method, measure, value)
            p_values = _p_values(evaluation, method, measure, value)
            overall = None if method == ORACLE or math.isnan(friedman) else friedman
            writer.writerow([method, float(words), measure, value, *estimate, *p_values, overall])


def _row(evaluation: Evaluation, method: str, value: str) -> list[str]:
    words = evaluation.words[:, evaluation.methods.index(method)].mean()
    estimates = (evaluation.estimate(method, measure, value) for measure in MEASURES)
    return [
        label(method),
        f"{words:.0f}",
        _VALUE_NAMES[value],
        *(f"{100 * mean:.1f} [{100 * low:.1f}, {100 * high:.1f}]" for mean, low, high in estimates),
        *("" if p is None else f"{p:.2g}" for p in _p_values(evaluation, method, "rouge2", value)),
    ]


def _p_values(
    evaluation: Evaluation, method: str, measure: str, value: str
) -> Iterator[float | None]:
    for baseline in evaluation.baselines:
        is_tested = method not in (baseline, ORACLE)
        yield evaluation.wilcoxon(method, baseline, measure, value) if is_tested else None


def _align(rows: Sequence[Sequence[str]]) -> Iterable[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        yield f"| {' | '.join(map(str.ljust, row, widths))} |"


def _describe(length: Length) -> str:
    if length.sentences is not None:
        return f"sentences {length.sentences}"
    return f"{length.words} words" if length.words else f"ratio {length.ratio or DEFAULT_RATIO}"


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a title or a file's name as a formula."""
    line = " ".join(cell.split())
    return f"'{line}" if line.startswith(_FORMULA_STARTS) else line
