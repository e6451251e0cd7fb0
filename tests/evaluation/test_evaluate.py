import csv
import json
import shutil

import pytest
from rouge_score.rouge_scorer import RougeScorer

from corpus_tools import InputError, read_document
from evaluation import comparison, evaluate
from evaluation.cli import main
from summarizer import summarize

BODY = "Pain fell in adults. Sleep improved in children. Nobody left the fictional trial."
REFERENCE = "Pain fell in\nchildren."
# The lead sentence shares two of the reference's three bigrams.
LEAD_SCORE = 2 / 3


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_records(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def lead_scores(corpus, **options):
    evaluation = evaluate(corpus, "lead", sentences=1, **options)
    assert evaluation.left_out == ()
    return evaluation.per_article("lead").tolist()


def test_scores_are_those_of_the_summaries_that_users_get(example_article):
    evaluation = evaluate(example_article, "gtc,hubs:h3,lexrank", words=100)
    abstract = "\n".join(read_document(example_article).abstract)
    peer = RougeScorer(["rouge2", "rougeLsum"], use_stemmer=True)
    for index, name in enumerate(evaluation.methods):
        method, _, scoring = name.partition(":")
        text = summarize(
            example_article, words=100, method=method, scoring=scoring or "learned"
        ).text
        assert evaluation.words[0, index] == len(text.split())
        for measure, score in peer.score(abstract, text).items():
            assert evaluation.estimate(name, measure, "recall").mean == pytest.approx(score.recall)


def test_no_method_sees_the_reference(tmp_path, monkeypatch):
    seen = []
    rank = comparison.rank
    monkeypatch.setattr(comparison, "rank", lambda a, o: seen.append(repr(vars(a))) or rank(a, o))
    evaluate(write_records(tmp_path / "a.jsonl", {"text": BODY, "abstract": "Zebras won."}), "gtc")
    assert "Pain fell" in seen[0] and "Zebras" not in seen[0]


@pytest.mark.parametrize(
    ("article", "reference"),
    [
        ("a.txt", "a.ref.txt"),
        ("a.txt", "a.ref"),
        ("a.txt", "a.txt.abstract"),
        ("a.v1.txt", "A.v1_Summary.TXT"),
        ("a.md", "references/a.txt"),
        ("texts/a.txt", "abstracts/a.txt"),
    ],
)
def test_reference_files_are_found(article, reference, tmp_path):
    assert lead_scores(write(tmp_path, {article: BODY, reference: REFERENCE})) == [LEAD_SCORE]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_references_may_be_archived_or_elsewhere_and_saved_on_windows(encoding, tmp_path):
    saved = REFERENCE.replace("\n", "\r\n").encode(encoding)
    folder = write(tmp_path / "set", {"texts/a.txt": BODY, "summaries/a.txt": saved})
    assert lead_scores(shutil.make_archive(tmp_path / "set", "gztar", folder)) == [LEAD_SCORE]
    assert lead_scores(folder / "texts", references=folder / "summaries") == [LEAD_SCORE]


def test_doubtful_pairs_are_reported(tmp_path):
    files = dict.fromkeys(["a.txt", "b.txt", "c.txt"], BODY)
    files |= dict.fromkeys(["a.ref.txt", "b.ref.txt", "refs/b.txt", "d.ref.txt"], REFERENCE)
    several, missing, stray = evaluate(write(tmp_path, files), "lead").left_out
    assert "b.txt: has several references" in several
    assert "c.txt: has no abstract or reference" in missing
    assert "d.ref.txt: is taken for a reference" in stray


def test_pubmed_records_are_read_without_their_sentence_tags(tmp_path):
    record = {
        "article_text": ["pain fell in adults .", "sleep improved ."],
        "abstract_text": ["<S> pain fell in children . </S>"],
    }
    assert lead_scores(write_records(tmp_path / "pubmed.txt", record)) == [LEAD_SCORE]


def test_an_article_that_fails_in_one_method_is_left_out_of_all(tmp_path, monkeypatch):
    def rank(article, options, rank=comparison.rank):
        if options.method == "random" and article.source.endswith(":1"):
            raise RuntimeError("broken")
        return rank(article, options)

    monkeypatch.setattr(comparison, "rank", rank)
    case = {"text": BODY, "abstract": REFERENCE}
    corpus = write_records(tmp_path / "a.jsonl", case, case, {"abstract": BODY})
    evaluation = evaluate(corpus, "lead,random")
    assert evaluation.sources == (f"{corpus}:2",)
    assert "broken" in evaluation.left_out[0] and "only an abstract" in evaluation.left_out[1]


def test_a_corpus_without_a_test_case_is_an_error(tmp_path):
    with pytest.raises(InputError, match="no article could be scored"):
        evaluate(write(tmp_path, {"a.txt": BODY}), "lead")


def test_the_command_writes_its_table_and_files(tmp_path, capsys):
    case = {"title": '=HYPERLINK("x")', "text": BODY, "abstract": REFERENCE}
    corpus = write_records(tmp_path / "a.jsonl", case, case, {"text": BODY})
    out = tmp_path / "results"
    assert main([str(corpus), "--sentences=1", "-o", str(out)]) == 1
    table, messages = capsys.readouterr()
    for expected in (
        "2 scored, 1 left out",
        "oracle (sees the reference)",
        "p vs lead",
        "Friedman",
    ):
        assert expected in table
    assert f"{corpus}:3" in messages
    assert {path.name for path in out.iterdir()} == {"articles.csv", "methods.csv", "lengths.png"}
    rows = list(csv.DictReader((out / "articles.csv").read_text().splitlines()))
    assert {row["title"] for row in rows} == {'\'=HYPERLINK("x")'}
    assert [float(row["rouge2_f1"]) for row in rows if row["method"] == "lead"] == [LEAD_SCORE] * 2


def test_a_curve_point_equals_a_run_at_that_length(example_article):
    curves = evaluate(example_article, "lexrank", curves=True).curves
    run = evaluate(example_article, "lexrank", words=100)
    recall, f1 = (run.estimate("lexrank", value=value).mean for value in ("recall", "f1"))
    assert curves[0, 1].tolist() == [run.words[0, 0], recall, f1]


@pytest.mark.parametrize("option", ["--methods=lexrank:h3", "--methods=,", "--jobs=0", "--ratio=2"])
def test_wrong_usage_is_one_line(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["corpus", option])
    (message,) = capsys.readouterr().err.splitlines()
    assert option.partition("=")[0] in message
