"""ROUGE against rouge-score, and summarize-eval against sumy with rouge-score, on articles/dev."""

import argparse
import json
import tempfile
import time
from itertools import islice
from pathlib import Path

from rouge_score.rouge_scorer import RougeScorer

from benchmarks.commands import measure, write_files
from benchmarks.data import data_path
from corpus_tools import Document, iter_inputs, parse_input
from evaluation.rouge import rouge
from summarizer.options import Length

MEASURES = ["rouge1", "rouge2", "rougeLsum"]
LENGTHS = {"words=250": Length(words=250), "ratio=0.3": Length(ratio=0.3)}


def compare_rouge(documents: list[Document]) -> None:
    from summarizer import summarize

    print("| ROUGE | rouge-score, ms a pair | Ours, with SU4 | Speed | Largest difference |")
    print("|---|---|---|---|---|")
    peer = RougeScorer(MEASURES, use_stemmer=True)
    for name, length in LENGTHS.items():
        pairs = [
            (
                summarize(d, length.ratio, words=length.words, method="lexrank").text,
                "\n".join(d.abstract),
            )
            for d in documents
        ]
        start = time.process_time()
        theirs = [peer.score(reference, summary) for summary, reference in pairs]
        middle = time.process_time()
        ours = [rouge(summary, reference) for summary, reference in pairs]
        slow, fast = middle - start, time.process_time() - middle
        difference = max(
            abs(x - y)
            for a, b in zip(ours, theirs, strict=True)
            for m in MEASURES
            for x, y in zip(a[m], (b[m].recall, b[m].precision, b[m].fmeasure), strict=True)
        )
        each = 1000 / len(pairs)
        times = f"{slow * each:.1f} | {fast * each:.1f} | {slow / fast:.1f} ×"
        print(f"| {name} | {times} | {difference:.0e} |")


def compare_commands(folder: Path, documents: list[Document], lengths: list[str]) -> None:
    """The peer is handed clean body text, while we read the JATS files."""
    cases = folder.parent / "cases.json"
    texts = [(" ".join(s.text for s in d.sentences), "\n".join(d.abstract)) for d in documents]
    cases.write_text(json.dumps(texts))
    print(
        f"\n| {len(texts)} articles, four methods | sumy with rouge-score, CPU s | Ours | Speed |"
    )
    print("|---|---|---|---|")
    for name in lengths:
        peer = measure("python", "-m", __spec__.name, f"--length={name}", "--peer", cases).cpu
        ours = measure(
            "summarize-eval", folder, f"--{name}", "--methods=gtc,lexrank,lead,random", "--jobs=1"
        ).cpu
        print(f"| {name} | {peer:.1f} | {ours:.1f} | {peer / ours:.1f} × |", flush=True)


def run_peer(cases: Path, length: Length) -> None:
    from benchmarks.sumy_peer import sumy_summaries

    scorer = RougeScorer(MEASURES, use_stemmer=True)
    for text, reference in json.loads(cases.read_text()):
        for summary in sumy_summaries(text, length, ["luhn", "lexrank", "lead", "random"]):
            print(scorer.score(reference, "\n".join(summary)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=265)
    parser.add_argument("--only", choices=["rouge", "command"])
    parser.add_argument("--length", choices=LENGTHS, help="for the command (default: both)")
    parser.add_argument("--peer", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        return run_peer(arguments.peer, LENGTHS[arguments.length])
    inputs = list(islice(iter_inputs([data_path("articles/dev.tar.xz")]), arguments.articles))
    documents = [document for item in inputs for document in parse_input(item)]
    if arguments.only != "command":
        compare_rouge(documents)
    if arguments.only != "rouge":
        with tempfile.TemporaryDirectory() as scratch:
            lengths = [arguments.length] if arguments.length else list(LENGTHS)
            compare_commands(write_files(inputs, Path(scratch, "dev")), documents, lengths)


if __name__ == "__main__":
    main()
