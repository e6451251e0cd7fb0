"""Every method, scoring and output format, on one document."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.samples import body_text, joined_jats, lengths
from benchmarks.speed.timing import Row, time_call, time_command
from benchmarks.sumy_peer import sumy_summaries
from corpus_tools import Input, parse_text
from summarizer import summarize
from summarizer.options import METHODS, SCORINGS, Length, Options
from summarizer.pipeline import rank
from summarizer.render.formats import SUFFIXES, Style, render

VARIANTS = [
    *(("method", method) for method in METHODS),
    *(("scoring", scoring) for scoring in SCORINGS if scoring != Options().scoring),
    ("theme_count", "svm-rank"),
    ("focus", "adverse events"),
]
# Everything else runs beside LexRank.
SUMY_METHODS = {"lead": "lead", "random": "random", "frequency": "luhn"}


def rows(scratch: Path, quick: bool) -> Iterator[Row]:
    for size, count in lengths(quick).items():
        path = scratch / "article.txt"
        path.write_text(body_text(Input("article.xml", joined_jats(count))), encoding="utf-8")
        yield from _methods(path, size)
        yield from _formats(path, size)


def _methods(path: Path, size: str) -> Iterator[Row]:
    text = path.read_text(encoding="utf-8")
    peers = {
        method: time_call(sumy_summaries, text, Length(), [method])
        for method in ("lexrank", *SUMY_METHODS.values())
    }
    lexrank = time_command("python", "-m", "benchmarks.sumy_peer", path)
    for name, value in VARIANTS:
        flag, peer = f"--{name.replace('_', '-')}={value}", SUMY_METHODS.get(value, "lexrank")
        ours = time_call(summarize, text, **{name: value})
        yield Row(f"`{flag}`", size, "Python", ours, f"sumy, {peer}", peers[peer])
        beside = ("sumy, lexrank", lexrank) if peer == "lexrank" else ()
        yield Row(f"`{flag}`", size, "Command", time_command("summarize", path, flag), *beside)


def _formats(path: Path, size: str) -> Iterator[Row]:
    ranking = rank(parse_text(path.read_text(encoding="utf-8")), Options())
    for name in SUFFIXES:
        flag = f"--format={name}"
        yield Row(
            f"Render {name}", size, "Python", time_call(render, ranking, Length(), Style(name))
        )
        yield Row(f"`{flag}`", size, "Command", time_command("summarize", path, flag))
