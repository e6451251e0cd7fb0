import json
import random
from pathlib import Path

import numpy as np
import pytest

from corpus_tools import InputError
from evaluation.training.cli import main
from evaluation.training.learners import fit_network, fit_ranker
from summarizer import summarize
from summarizer.learned.model import EMBEDDED_MODEL, load_model

THINGS = ["aspirin", "sleep", "pain", "fever", "insulin", "asthma", "liver", "nausea", "zinc"]
VERBS = ["followed", "preceded", "matched", "replaced", "outlasted", "resembled"]


def fictional_article(seed):
    """In this invented field, abstracts repeat the sentences that end in "at dawn"."""
    rng = random.Random(seed)
    endings = ["at dawn"] * 2 + ["at noon", "by night", "in spring", "for years"] * 4
    rng.shuffle(endings)
    body = [
        "Some {1} {0} {2} {3}.".format(rng.choice(VERBS), *rng.sample(THINGS, 2), ending)
        for ending in endings
    ]
    return {"article_text": body, "abstract_text": [s for s in body if "dawn" in s]}


def write_corpus(path, n_articles):
    path.write_text("".join(json.dumps(fictional_article(s)) + "\n" for s in range(n_articles)))
    return str(path)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    corpus = write_corpus(folder / "corpus.jsonl", 30)
    assert main([corpus, "-o", str(folder / "field.model"), "--jobs", "1"]) == 0
    return folder / "field.model"


def assert_knows_the_field(model):
    for seed in range(100, 105):
        article = fictional_article(seed)
        summary = summarize(
            " ".join(article["article_text"]), sentences=2, model=model, theme_count=1
        )
        assert summary.text.splitlines() == article["abstract_text"]


def test_a_model_learns_its_own_field(trained):
    assert_knows_the_field(trained)


def test_a_stored_model_of_format_1_still_works():
    assert_knows_the_field(Path(__file__).with_name("format-1.model"))


def test_training_is_repeatable_with_any_number_of_jobs(trained, tmp_path):
    main([str(trained.with_name("corpus.jsonl")), "-o", str(tmp_path / "again"), "--jobs", "2"])
    with np.load(trained) as first, np.load(tmp_path / "again") as second:
        assert all(np.array_equal(first[name], second[name]) for name in first)


def test_too_small_a_corpus_is_refused_and_writes_nothing(tmp_path, capsys):
    assert main([write_corpus(tmp_path / "few.jsonl", 3), "-o", str(tmp_path / "model")]) == 1
    assert "at least 20 articles" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["few.jsonl"]


def test_the_embedded_model_is_small_plain_arrays():
    assert EMBEDDED_MODEL.stat().st_size < 10_000_000
    with np.load(EMBEDDED_MODEL, allow_pickle=False) as arrays:
        assert all(arrays[name].dtype.kind in "fiu" for name in arrays)


def test_a_newer_or_damaged_model_is_named(trained, tmp_path):
    with np.load(trained) as arrays:
        np.savez(tmp_path / "newer.npz", **{**arrays, "format_version": 99})
    with pytest.raises(InputError, match="format 99"):
        load_model(tmp_path / "newer.npz")
    (tmp_path / "cut").write_bytes(trained.read_bytes()[:5000])
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path / "cut")


def test_svm_rank_recovers_a_planted_ranking_despite_offsets_between_articles():
    rng = np.random.default_rng(0)
    planted = np.array([2, -1, 0, 0.5])
    tables = [rng.normal(size=(8, 4)) for _ in range(60)]
    weights = fit_ranker(tables, [t @ planted + 100 * rng.normal() for t in tables], rng)
    assert weights @ planted / np.linalg.norm(weights) / np.linalg.norm(planted) > 0.99


def test_a_network_takes_raw_features_and_ignores_constant_ones():
    rng = np.random.default_rng(0)
    table = np.column_stack([rng.normal(500, 100, (4000, 2)), np.zeros(4000)]).astype(np.float32)
    labels = table[:, :2] > 500
    network = fit_network(table.copy(), labels, (16,), 0.01, 0)
    table[:, 2] = 1000
    assert ((network.predict(table) > 0.5) == labels).mean() > 0.95
