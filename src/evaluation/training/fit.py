"""Fit a model's stages, each on the output of those before it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from tqdm import tqdm

from corpus_tools.document import Document, InputError, Section, SectionKind
from corpus_tools.runs.parallel import ordered_map
from evaluation.training.election import judge_candidates
from evaluation.training.learners import fit_network, fit_ranker
from evaluation.training.lexicon import Example, fit_lexicon, make_example
from evaluation.training.targets import MAX_REPEATS
from summarizer.article import Article
from summarizer.learned.evidence import CorpusView, Evidence
from summarizer.learned.forecast import sentence_merit, with_rank
from summarizer.learned.model import Model, Network, as_table
from summarizer.learned.ngram_features import ngram_features
from summarizer.learned.sentence_features import Columns, sentence_features
from summarizer.options import Options
from summarizer.themes.search import find_themes

Item = TypeVar("Item")
Result = TypeVar("Result")

MIN_ARTICLES = 20
# The share of absent word pairs that training sees; an abstract lacks nearly all of them.
ABSENT_SHARE = 0.3
ELECTION_ARTICLES = 400


@dataclass(frozen=True)
class Recipe:
    """`without` names feature groups ("concepts", "themes") to leave out, for an ablation."""

    options: Options
    without: Collection[str] = ()
    jobs: int | None = None
    progress: bool = False


class _Lesson(NamedTuple):
    example: Example
    view: CorpusView
    number: int


def fit_model(documents: Sequence[Document], recipe: Recipe) -> Model:
    """Learn from articles that have both a body and an abstract."""
    if len(documents) < MIN_ARTICLES:
        raise InputError(
            f"training needs at least {MIN_ARTICLES} articles with a body and an abstract, "
            f"but there are {len(documents)}"
        )
    seed = recipe.options.seed
    examples = _each(make_example, documents, recipe, "1/4 wording")
    lexicon, views = fit_lexicon(examples)
    pairs = list(zip(examples, views, strict=True))
    pairs += [(_stripped(e, number), view) for number, (e, view) in enumerate(pairs[::2])]
    lessons = [_Lesson(*pair, number) for number, pair in enumerate(pairs)]

    tables = _each(partial(_sentence_table, recipe), lessons, recipe, "2/4 sentences")
    targets = [lesson.example.targets for lesson in lessons]
    relevance = [target.overlap + 0.1 * target.merit[:, 2] for target in targets]
    ranker = fit_ranker(tables, relevance, np.random.default_rng(seed))
    table = np.vstack([with_rank(table, ranker) for table in tables])
    merit = np.vstack([target.merit for target in targets])
    sentences = fit_network(table, merit, (96, 48), 0.3, seed)

    rows = _each(partial(_ngram_rows, recipe, ranker, sentences), lessons, recipe, "3/4 word pairs")
    table, occurrences = map(np.concatenate, zip(*rows, strict=True))
    del rows, tables
    ngrams = fit_network(table, occurrences[:, None] > np.arange(MAX_REPEATS), (48, 24), 0.02, seed)
    model = Model(lexicon, ranker, sentences, _calibrated(ngrams), election=np.zeros(0))

    judged = _each(
        partial(_judge, recipe, model), lessons[:ELECTION_ARTICLES], recipe, "4/4 themes"
    )
    features, kept = zip(*judged, strict=True)
    election = fit_ranker(features, kept, np.random.default_rng(seed), pairs_per_table=10)
    return model._replace(election=election)


def _each(
    function: Callable[[Item], Result], items: Sequence[Item], recipe: Recipe, stage: str
) -> list[Result]:
    results = [function(items[0])]
    rest: Iterable = ordered_map(function, items[1:], jobs=recipe.jobs, name=lambda _: "training")
    hidden = None if recipe.progress else True
    for _, result in tqdm(rest, stage, len(items), initial=1, disable=hidden, leave=False):
        if isinstance(result, InputError):
            raise result
        results.append(result)
    return results


def _stripped(example: Example, number: int) -> Example:
    """Return a copy as pasted text or a research corpus has it: with no title or headings, and
    mostly with no paragraph breaks, capitals or citation markers either."""
    document = example.document
    paragraphs = tuple(p for section in document.sections for p in section.paragraphs)
    if number % 4:
        cited = number % 4 == 1
        paragraphs = (
            tuple(
                replace(s, text=s.text.lower(), citations=s.citations * cited)
                for s in document.sentences
            ),
        )
    body = Section("", SectionKind.OTHER, paragraphs)
    return example._replace(document=replace(document, title="", sections=(body,)))


def _evidence(recipe: Recipe, lesson: _Lesson) -> Evidence:
    article = Article(lesson.example.document)
    linking, graph = article.concepts(recipe.options)
    partition = find_themes(graph, recipe.options.method, recipe.options.seed)
    return Evidence(article, lesson.example.ngrams, lesson.view, linking, partition)


def _table(groups: Mapping[str, Columns], recipe: Recipe) -> np.ndarray:
    # A column of zeros gets zero weights, so the model ignores that feature when it is used.
    blank = {name: [column * 0 for column in groups[name]] for name in recipe.without}
    return as_table({**groups, **blank})


def _sentence_table(recipe: Recipe, lesson: _Lesson) -> np.ndarray:
    return _table(sentence_features(_evidence(recipe, lesson)), recipe)


def _ngram_rows(
    recipe: Recipe, ranker: np.ndarray, sentences: Network, lesson: _Lesson
) -> tuple[np.ndarray, np.ndarray]:
    evidence = _evidence(recipe, lesson)
    table = _table(ngram_features(evidence, sentence_merit(evidence, ranker, sentences)), recipe)
    occurrences = lesson.example.targets.occurrences[evidence.ngrams.is_pair]
    draws = np.random.default_rng([recipe.options.seed, lesson.number]).random(len(table))
    kept = (occurrences > 0) | (draws < ABSENT_SHARE)
    return table[kept], occurrences[kept]


def _judge(recipe: Recipe, model: Model, lesson: _Lesson) -> tuple[np.ndarray, np.ndarray]:
    occurrences = lesson.example.targets.occurrences
    return judge_candidates(_evidence(recipe, lesson), occurrences, model, recipe.options)


def _calibrated(network: Network) -> Network:
    """Undo the shift in the odds that comes from leaving out most absent pairs."""
    return network._replace(
        biases=[*network.biases[:-1], network.biases[-1] + np.float32(np.log(ABSENT_SHARE))]
    )
