import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from corpus_tools.runs import parallel, workers
from evaluation.cli import main as evaluate
from summarizer.cli import main

COMMAND = [sys.executable, "-c", "import sys, summarizer.cli as c; sys.exit(c.main())"]
N_RECORDS = 70
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def fictional_record(number):
    rng = random.Random(number)
    drugs = ["Aspirin", "Metformin", "Melatonin", "Exercise"]
    outcomes = ["pain", "blood pressure", "insomnia", "stroke risk", "nausea"]
    text = [
        f"{rng.choice(drugs)} reduced {rng.choice(outcomes)} in {rng.randrange(999)} adults."
        for _ in range(12)
    ]
    return {"article_text": text, "abstract_text": [f"In brief, {text[3]}"]}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "trials.jsonl"
    path.write_text("".join(json.dumps(fictional_record(n)) + "\n" for n in range(N_RECORDS)))
    return path


@pytest.fixture(scope="module")
def expected(corpus):
    output = corpus.with_name("expected.jsonl")
    assert main([str(corpus), "--jobs=1", "-o", str(output)]) == 0
    return output.read_bytes()


@pytest.fixture
def papers(tmp_path):
    folder = tmp_path / "papers"
    (folder / "more").mkdir(parents=True)
    for number, name in enumerate(["a.txt", "b.txt", "more/a.txt"]):
        (folder / name).write_text(" ".join(fictional_record(number)["article_text"]))
    return folder


@pytest.fixture(scope="module")
def cluster(local_cluster):
    # Dask then retries nothing itself, so it is our recovery that is tested.
    scheduler = {"allowed_failures": 0, "dashboard": False}
    with local_cluster(threads_per_worker=2, scheduler_kwargs=scheduler) as started:
        yield started


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def start_halfway(corpus, output, *options):
    """Start a run on standard input, and hold back the corpus's end so that it cannot finish."""
    run = subprocess.Popen(
        [*COMMAND, "-", "-o", output, *options],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    lines = corpus.read_bytes().splitlines(keepends=True)
    run.stdin.writelines(lines[:50])
    run.stdin.flush()
    partial = Path(f"{output}.partial")
    wait_until(lambda: partial.exists() and partial.read_bytes().count(b"\n") >= 5)
    return run, b"".join(lines[50:])


def as_from_stdin(expected, corpus):
    return expected.replace(str(corpus).encode(), b"<stdin>")


def test_one_and_two_jobs_write_the_same_results_in_input_order(corpus, expected, capsys):
    sources = [json.loads(line)["source"] for line in expected.splitlines()]
    assert sources == [f"{corpus}:{line}" for line in range(1, N_RECORDS + 1)]
    assert main([str(corpus), "--jobs=2", "--format=json"]) == 0
    assert capsys.readouterr() == (expected.decode(), "")


def test_one_file_imports_nothing_for_corpora(papers):
    script = (
        "import sys, summarizer.cli as c; c.main()\n"
        "assert not {'tqdm', 'distributed', 'sqlite3', 'multiprocessing'} & set(sys.modules)"
    )
    command = [sys.executable, "-c", script, papers / "a.txt", "--method=lexrank"]
    assert subprocess.run(command, capture_output=True, check=True).stdout


def test_bad_documents_cost_only_themselves_and_are_listed_last(papers, capsys):
    (papers / "aa.pdf").write_bytes(b"not a PDF")
    assert main([str(papers), "missing.txt", "--format=json"]) == 1
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 3
    heading, first, second = err.splitlines()
    assert heading == "Left out 2 of 5:"
    assert "aa.pdf" in first and "missing.txt" in second


@pytest.mark.parametrize("inputs", [["missing.txt"], ["missing.txt", "absent.txt"]])
def test_a_run_without_results_keeps_the_old_output(inputs, tmp_path):
    output = tmp_path / "out.txt"
    output.write_text("earlier work")
    assert main([*inputs, "-o", str(output)]) == 1
    assert output.read_text() == "earlier work"
    assert list(tmp_path.iterdir()) == [output]


def test_an_input_is_never_overwritten(papers, capsys):
    before = (papers / "b.txt").read_text()
    assert main([str(papers), "-o", str(papers / "b.txt")]) == 1
    assert "also an input" in capsys.readouterr().err
    assert (papers / "b.txt").read_text() == before


def test_a_bad_model_fails_once(papers, capsys):
    assert main([str(papers), "--model", str(papers / "a.txt")]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_pages_get_distinct_names_and_are_not_read_back(papers):
    assert main([str(papers), "--format=html"]) == 2
    for _ in range(2):
        assert main([str(papers), "--format=html", "-o", str(papers / "pages")]) == 0
    names = {path.name for path in (papers / "pages").iterdir()}
    assert names == {"a.summary.html", "a~2.summary.html", "b.summary.html"}


@posix_only
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_resumes_with_every_result_once(stop, corpus, expected, tmp_path):
    output = tmp_path / "out.jsonl"
    run, _ = start_halfway(corpus, output, "--jobs=2")
    # Ctrl-C reaches the workers too. After a kill, they must close stderr of their own accord.
    (os.killpg if stop == "SIGINT" else os.kill)(run.pid, getattr(signal, stop))
    run.wait(60)
    assert run.communicate(timeout=60)[1] == b""
    assert not output.exists()

    assert main([str(corpus), "--words=20", "-o", str(output)]) == 2
    again = subprocess.run(
        [*COMMAND, "-", "-o", output], input=corpus.read_bytes(), capture_output=True, check=True
    )
    assert 5 <= int(again.stderr.split()[1]) <= 50
    assert output.read_bytes() == as_from_stdin(expected, corpus)
    assert list(tmp_path.iterdir()) == [output]


@posix_only
def test_a_closed_pipe_ends_the_run_quietly(corpus):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, corpus, "--format=json"], **pipes) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


@posix_only
def test_a_killed_dask_worker_loses_and_repeats_nothing(cluster, corpus, expected, tmp_path):
    output = tmp_path / "out.jsonl"
    victim = cluster.workers[0].pid
    run, rest = start_halfway(corpus, output, "--scheduler", cluster.scheduler_address)
    # Frozen first, the worker is sure to die with unfinished tasks.
    os.kill(victim, signal.SIGSTOP)
    try:
        run.stdin.write(rest)
        run.stdin.flush()
        time.sleep(0.5)
    finally:
        os.kill(victim, signal.SIGKILL)
    run.communicate(timeout=120)
    assert run.returncode == 0
    assert output.read_bytes() == as_from_stdin(expected, corpus)


def test_an_item_that_kills_dask_workers_costs_only_itself(cluster):
    mapped = parallel.ordered_map(
        lambda n: os._exit(1) if n == 2 else n, range(6), scheduler=cluster.scheduler_address
    )
    results = [result for _, result in mapped]
    assert "crashed the worker" in str(results.pop(2))
    assert results == [0, 1, 3, 4, 5]


def test_evaluation_is_the_same_on_dask(cluster, corpus, capsys):
    tables = []
    for where in ("--jobs=1", "--jobs=2", f"--scheduler={cluster.scheduler_address}"):
        assert evaluate([str(corpus), "--methods=gtc:h3,random", where]) == 0
        tables.append(capsys.readouterr().out)
    assert f"{N_RECORDS} scored" in tables[0]
    assert len(set(tables)) == 1


def test_an_absent_scheduler_is_one_line(papers, capsys, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert main([str(papers), f"--scheduler=127.0.0.1:{silent.getsockname()[1]}"]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert "no Dask scheduler answers" in message
