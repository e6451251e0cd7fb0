"""What each part of learned scoring adds: `python -m benchmarks.summaries.ablation`.

It trains two more models, which takes about ten minutes.
"""

from collections.abc import Mapping

import numpy as np

from benchmarks.summaries.articles import (
    SHORT,
    Selector,
    extract,
    headline,
    identifier,
    load,
    print_table,
)
from benchmarks.summaries.findings import is_kept, load_findings
from corpus_tools.runs.parallel import available_cores
from evaluation.rouge import Reference
from evaluation.statistics import wilcoxon_p
from evaluation.training.fit import Recipe, fit_model
from summarizer.article import Article
from summarizer.learned.evidence import Evidence
from summarizer.learned.forecast import ECHOED, forecast
from summarizer.learned.model import Model, as_table, load_model
from summarizer.learned.ngrams import Ngrams
from summarizer.learned.plan import plan_coverage
from summarizer.learned.sentence_features import sentence_features
from summarizer.options import Options
from summarizer.ranking import Ranking
from summarizer.themes.search import find_themes

DEFAULT = "The default"


def variants(article: Article, ablated: Mapping[str, Model]) -> dict[str, Selector]:
    linking, graph = article.concepts(Options())
    ngrams, model = Ngrams.of(article.terms), load_model()

    def evidence(model: Model, method: str = "gtc") -> Evidence:
        partition = find_themes(graph, method, 0)
        return Evidence(article, ngrams, model.lexicon.view(ngrams), linking, partition)

    def covering(model: Model, method: str = "gtc", *, per_theme: bool = True) -> Selector:
        seen = evidence(model, method)
        coverage, _ = plan_coverage(seen, forecast(seen, model))
        coverage = coverage if per_theme else coverage._replace(themes=coverage.themes[:, :0])
        return Ranking.covering(article, method, coverage).select

    seen = evidence(model)
    return {
        DEFAULT: covering(model),
        "GGC in place of GTC": covering(model, "ggc"),
        "Hubs in place of GTC": covering(model, "hubs"),
        "No sentence reserved for major themes": covering(model, per_theme=False),
        **{name: covering(other, per_theme=False) for name, other in ablated.items()},
        "Sentence network alone": Ranking(
            article, "", forecast(seen, model).merit[:, ECHOED]
        ).select,
        "SVM-Rank alone": Ranking(
            article, "", as_table(sentence_features(seen)) @ model.ranker
        ).select,
    }


def main() -> None:
    training = load("train")
    ablated = {
        f"Trained and run without {' or '.join(groups)}": fit_model(
            training, Recipe(Options(), groups, available_cores(), progress=True)
        )
        for groups in (("themes",), ("themes", "concepts"))
    }
    rouge: dict[str, list[list[float]]] = {}
    for document in load("dev"):
        article, reference = Article(document), Reference(document.abstract)
        for name, select in variants(article, ablated).items():
            rouge.setdefault(name, []).append(headline(article, reference, select))
    findings = load_findings()
    kept: dict[str, list[bool]] = {name: [] for name in rouge}
    for document in load("findings"):
        article = Article(document)
        for name, select in variants(article, ablated).items():
            summary = extract(article, select(SHORT))
            kept[name] += [is_kept(f["text"], summary) for f in findings[identifier(document)]]
    default = np.array(rouge.pop(DEFAULT))
    rows = []
    for name, scores in rouge.items():
        f1, recall = np.mean(scores - default, axis=0)
        p = wilcoxon_p(np.array(scores)[:, 0], default[:, 0])
        found = 100 * (np.mean(kept[name]) - np.mean(kept[DEFAULT]))
        rows.append([name, f"{f1:+.2f}", f"{p:.2g}", f"{recall:+.2f}", f"{found:+.1f}"])
    print_table(["Change", "ROUGE-2 F1 at 250", "p", "Recall at 0.3", "Findings at 250"], rows)


if __name__ == "__main__":
    main()
