"""Work on many articles: evaluation, topics and training."""

import json
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from benchmarks.commands import write_files
from benchmarks.evaluation_speed import LENGTHS, run_peer
from benchmarks.speed.samples import body_text, trials
from benchmarks.speed.timing import Row, time_call, time_command
from corpus_tools import parse_input
from evaluation import evaluate
from summarizer.topics import find_topics

METHODS = "gtc,lexrank,lead,random"
LENGTH = "ratio=0.3"
PEER = "sumy + rouge-score"


def rows(scratch: Path, quick: bool) -> Iterator[Row]:
    for count in (4,) if quick else (4, 24):
        folder, size = write_files(trials(count), scratch / str(count)), f"{count} articles"
        cases = [(body_text(t), "\n".join(next(parse_input(t)).abstract)) for t in trials(count)]
        (scratch / "cases.json").write_text(json.dumps(cases))
        yield from _evaluation(folder, scratch / "cases.json", size)
        for clustering in ("ggc", "ants"):
            work, flags = f"Topics by {clustering}", ("--topics", f"--clustering={clustering}")
            yield Row(work, size, "Python", time_call(find_topics, folder, clustering=clustering))
            yield Row(work, size, "Command", time_command("summarize", folder, *flags))
    if not quick:
        training = time_command("summarize-train", folder, "-o", scratch / "model.npz")
        yield Row("Train a model", size, "Command", training)


def _evaluation(folder: Path, cases: Path, size: str) -> Iterator[Row]:
    work = "Evaluate four methods"
    evaluate(folder, METHODS)
    with redirect_stdout(StringIO()):
        peer = time_call(run_peer, cases, LENGTHS[LENGTH])
    yield Row(work, size, "Python", time_call(evaluate, folder, METHODS), PEER, peer)
    ours = time_command("summarize-eval", folder, f"--{LENGTH}", f"--methods={METHODS}")
    peer = time_command(
        "python", "-m", "benchmarks.evaluation_speed", f"--length={LENGTH}", "--peer", cases
    )
    yield Row(work, size, "Command", ours, PEER, peer)
    yield Row("Evaluate the oracle", size, "Python", time_call(evaluate, folder, "oracle"))
