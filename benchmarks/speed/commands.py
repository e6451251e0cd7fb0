"""What a user of the commands waits for: help, the first run, one article, and a folder."""

import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.metadata import version
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.commands import write_files
from benchmarks.data import ROOT, data_path
from benchmarks.speed.samples import body_text, trials
from benchmarks.speed.timing import Row, Timing, time_command
from corpus_tools import Input, iter_inputs, parse_input
from summarizer import summarize

COMMANDS = ("summarize", "summarize-eval", "summarize-train", "summarize-vocab", "ggc")
SUMY = ("-m", "benchmarks.sumy_peer")
ENV = "/usr/bin/env"
PROGRAMS = Path(sys.executable).parent


def rows(scratch: Path, quick: bool) -> Iterator[Row]:
    count, tries = (3, 1) if quick else (135, 7)
    texts = [Input(f"{Path(t.name).stem}.txt", body_text(t).encode()) for t in trials(count)]
    folder = write_files(texts, scratch / "texts")
    files = sorted(folder.iterdir(), key=lambda path: path.stat().st_size)
    median = files[count // 2]

    yield from _usage(tries)
    yield from _first_runs(median, scratch)
    time_command("summarize", median)
    ours = time_command("summarize", median, "--ratio=0.3", tries=tries)
    alone = (ENV, f"PYTHONPATH={ROOT / 'src'}", _install_sumy_alone(scratch / "sumy"))
    for name, python in ("sumy alone", alone), ("sumy beside scikit-learn", ("python",)):
        peer = time_command(*python, *SUMY, median, tries=tries)
        yield Row("Summarize", "the median article", "Command", ours, name, peer)
    ours, peer = time_command("summarize", folder, "--jobs=1"), time_command(*alone, *SUMY, *files)
    yield Row("Summarize", f"{count} articles", "Command", ours, "sumy alone", peer)
    yield _mean_of_unseen(3 if quick else None)


def _usage(tries: int) -> Iterator[Row]:
    for command in COMMANDS:
        yield Row(f"`{command} --help`", "", "Command", time_command(command, "-h", tries=tries))
    mistake = ("/bin/sh", "-c", '"$0" a.txt --ratio 30 2>&-; [ $? = 2 ]', PROGRAMS / "summarize")
    yield Row("A usage error", "", "Command", time_command(*mistake, tries=tries))


def _first_runs(article: Path, scratch: Path) -> Iterator[Row]:
    table = scratch / "points.csv"
    np.savetxt(table, np.random.default_rng(0).normal(size=(300, 2)), delimiter=",")
    for command, path, size in ("summarize", article, "1 article"), ("ggc", table, "300 points"):
        empty = [f"{name}={scratch / command}" for name in ("XDG_CACHE_HOME", "NUMBA_CACHE_DIR")]
        first = time_command(ENV, *empty, PROGRAMS / command, path)
        yield Row(f"First run of `{command}`", size, "Command", first)


def _install_sumy_alone(environment: Path) -> Path:
    """Return a Python without scikit-learn and SciPy, which NLTK imports wherever it finds them."""
    uv, python = [sys.executable, "-m", "uv", "--quiet"], environment / "bin" / "python"
    packages = [f"{name}=={version(name)}" for name in ("sumy", "nltk", "numpy")]
    subprocess.run([*uv, "venv", "--python", sys.executable, environment], check=True)
    subprocess.run([*uv, "pip", "install", "--python", python, *packages], check=True)
    subprocess.run([python, "-c", "import nltk, numpy, sumy.nlp.tokenizers"], check=True)
    return python


def _mean_of_unseen(count: int | None) -> Row:
    """Each article is new to the process, so no cache has its words unless another had them."""
    articles = list(islice(iter_inputs([data_path("articles/dev.tar.xz")]), count))
    summarize(ROOT / "examples" / "article.txt")
    start = time.process_time()
    for article in articles:
        summarize(next(parse_input(article)))
    mean = Timing((time.process_time() - start) / len(articles))
    return Row("Read and summarize JATS", f"mean of {len(articles)} dev articles", "Python", mean)
