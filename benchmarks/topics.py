"""Topics against TF-IDF with k-means told the true k, and the time for 2,000 articles.

Subjects are assigned by keywords in titles, which neither method sees.
"""

import argparse
import csv
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.commands import measure, write_files
from benchmarks.data import data_path
from corpus_tools import Document, Input, iter_inputs, parse_input
from ggc.metrics import f_measure
from summarizer.options import Length, Options
from summarizer.topics.clustering import group_documents
from summarizer.topics.collection import Collection
from summarizer.topics.profiles import Profile, profile_document
from summarizer.vocabulary import open_vocabulary

SEEDS = range(5)
PEER_SETTINGS: dict[str, dict] = {
    "TF-IDF": {},
    "TF-IDF without words in over half the articles": {"max_df": 0.5},
    "Sublinear TF-IDF without those words": {"max_df": 0.5, "sublinear_tf": True},
}
TUNING_SUBJECTS = (
    "cancer|tumou?r|carcinoma|leuk[ae]+mia|lymphoma|melanoma", "drosophila", "arthritis|knee",
    "asthma|copd|pulmonary|lung", "diabet|obes|overweight|insulin|weight loss",
    "virus|viral|hiv|dengue|influenza", "depress|schizo|anxiety|autism|bipolar|psychos",
    "smok|tobacco|alcohol", "cardi|heart|coronary|hypertens", "stroke|parkinson|multiple sclerosis",
    "cortex|cortical|hippocamp|synap", r"arabidopsis|plants?\b", "pregnan|infant|neonat|preterm",
    "an[ae]+sthe|analgesi|propofol|sedation", "exercise|athlet|resistance training",
    "ocular|glaucoma|macular|cataract|retin|cornea", "kidney|renal|dialysis", "sleep|insomnia",
)  # fmt: skip


class Case(NamedTuple):
    subject: str
    body: str
    profile: Profile


def articles(*splits: str) -> Iterator[tuple[str, Input]]:
    for item in iter_inputs([data_path(f"articles/{split}.tar.xz") for split in splits]):
        yield Path(item.name).stem, item


def gold_subjects() -> dict[str, str]:
    with data_path("gold/topics.tsv").open() as file:
        return {row["id"]: row["subject"] for row in csv.DictReader(file, delimiter="\t")}


def as_case(subject: str, document: Document) -> Case:
    body = replace(document, title="", abstract=())
    # The groups do not depend on how sentences are ranked, so take the quickest way.
    profile = profile_document(Options(method="lead"), Length(words=1), body)
    return Case(subject, " ".join(sentence.text for sentence in body.sentences), profile)


def gold_collection() -> list[Case]:
    subjects = gold_subjects()
    found = {name: item for name, item in articles("train", "dev", "findings") if name in subjects}
    return [as_case(subjects[name], next(parse_input(found[name]))) for name in sorted(found)]


def tuning_collections() -> Iterator[list[Case]]:
    """Draw collections of 2 to 10 subjects from training articles outside the gold collection."""
    gold = gold_subjects()
    pools: dict[str, list[Case]] = {subject: [] for subject in TUNING_SUBJECTS}
    for name, item in articles("train"):
        document = next(parse_input(item))
        matching = [subject for subject in pools if re.search(subject, document.title, re.I)]
        if len(matching) == 1 and name not in gold:
            pools[matching[0]].append(as_case(matching[0], document))
    rng = np.random.default_rng(0)
    for size in (10, None, None):
        for k in (2, 3, 4, 5, 6, 6, 8, 10):
            subjects = rng.choice(TUNING_SUBJECTS, k, replace=False)
            yield [case for subject in subjects for case in pools[subject][:size]]


def score(cases: Sequence[Case], seeds: Sequence[int]) -> Iterator[tuple[str, float, int]]:
    """Yield each method's name, F-measure and number of clusters, once for each seed."""
    subjects, truth = np.unique([case.subject for case in cases], return_inverse=True)
    vectors = Collection((case.profile for case in cases), open_vocabulary(None)).vectors
    for clustering in ("ggc", "ants"):
        for seed in seeds:
            groups = group_documents(vectors, clustering, seed).groups
            labels = np.full(len(cases), -1)
            for label, members in enumerate(groups):
                labels[members] = label
            yield f"--clustering {clustering}", f_measure(truth, labels), len(groups)
    for name, settings in PEER_SETTINGS.items():
        vectorizer = TfidfVectorizer(stop_words="english", min_df=2, **settings)
        table = vectorizer.fit_transform(case.body for case in cases)
        for seed in seeds:
            labels = KMeans(len(subjects), n_init=10, random_state=seed).fit_predict(table)
            yield f"{name}, k-means told k", f_measure(truth, labels), len(subjects)


def print_scores(title: str, runs: list[tuple[str, float, int]]) -> None:
    print(f"| {title} | Mean F-measure | Lowest | Highest | Mean topics |\n|---|---|---|---|---|")
    for method in dict.fromkeys(name for name, _, _ in runs):
        f, k = np.transpose([values for name, *values in runs if name == method])
        print(f"| {method} | {f.mean():.3f} | {f.min():.3f} | {f.max():.3f} | {k.mean():.1f} |")
    print()


def print_time() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        inputs = islice((item for _, item in articles("train", "dev")), 2000)
        usage = measure("summarize", write_files(inputs, Path(scratch, "articles")), "--topics")
    print("| Articles | Wall, s | CPU, s | Peak memory, MB |\n|---|---|---|---|")
    print(f"| 2,000 | {usage.wall:.0f} | {usage.cpu:.0f} | {usage.megabytes:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["gold", "tuning", "time"])
    only = parser.parse_args().only
    if only in (None, "gold"):
        print_scores("Gold collection, 5 seeds", list(score(gold_collection(), SEEDS)))
    if only in (None, "tuning"):
        runs = [run for cases in tuning_collections() for run in score(cases, [0])]
        print_scores("24 tuning collections", runs)
    if only in (None, "time"):
        print_time()


if __name__ == "__main__":
    main()
