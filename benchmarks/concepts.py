"""Concept linking: ids on BC5CDR, and CPU time on the dev articles.

python -m benchmarks.concepts [--part train|dev] [--only accuracy|speed]
"""

import argparse
import lzma
import time
from collections.abc import Iterator

from benchmarks.data import data_path
from corpus_tools import iter_inputs, parse_input, parse_text
from summarizer.concepts import link_concepts
from summarizer.vocabulary import open_vocabulary


def read_bc5cdr(part: str) -> Iterator[tuple[list[str], set[str]]]:
    """Yield each record's title and sentences, and the ids that its annotators gave."""
    corpus = lzma.decompress(data_path(f"gold/bc5cdr-{part}.pubtator.xz").read_bytes()).decode()
    for record in corpus.strip().split("\n\n"):
        title, abstract, *lines = record.split("\n")
        body = parse_text(abstract.split("|", 2)[2]).sentences
        mentions = [fields for line in lines if len(fields := line.split("\t")) > 5]
        ids = {f"MESH:{i}" for fields in mentions for i in fields[5].split("|") if i != "-1"}
        yield [title.split("|", 2)[2], *(sentence.text for sentence in body)], ids


def print_accuracy(part: str) -> None:
    records = list(read_bc5cdr(part))
    # The corpus marks only diseases and chemicals, so it can judge only ids that it uses.
    annotated = set().union(*(ids for _, ids in records))
    right = n_found = 0
    for sentences, ids in records:
        found = link_concepts(sentences, open_vocabulary()).concepts.keys() & annotated
        right += len(found & ids)
        n_found += len(found)
    recall = right / sum(len(ids) for _, ids in records)
    print("| BC5CDR part | Abstracts | Precision | Recall |\n|---|---|---|---|")
    print(f"| {part} | {len(records)} | {right / n_found:.3f} | {recall:.3f} |\n")


def print_speed() -> None:
    articles = [
        [sentence.text for sentence in document.sentences]
        for item in iter_inputs([data_path("articles/dev.tar.xz")])
        for document in parse_input(item)
    ]
    joined = [sentence for article in articles[:100] for sentence in article]
    print("| Work | Words | CPU ms | ms per 1,000 words |\n|---|---|---|---|")
    for work, texts in (
        ("first article of a process", articles[:1]),
        ("mean of the other articles", articles[1:]),
        ("100 articles as one text", [joined]),
    ):
        start = time.process_time()
        for sentences in texts:
            link_concepts(sentences, open_vocabulary())
        ms = 1000 * (time.process_time() - start) / len(texts)
        words = sum(len(s.split()) for sentences in texts for s in sentences) / len(texts)
        print(f"| {work} | {words:,.0f} | {ms:.1f} | {1000 * ms / words:.2f} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=("train", "dev"), default="dev")
    parser.add_argument("--only", choices=("accuracy", "speed"))
    arguments = parser.parse_args()
    if arguments.only != "accuracy":
        print_speed()
    if arguments.only != "speed":
        print_accuracy(arguments.part)


if __name__ == "__main__":
    main()
