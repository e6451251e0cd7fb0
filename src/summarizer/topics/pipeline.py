"""Documents -> profiles -> groups -> named and summarized topics on a map."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from corpus_tools import Document, InputError, iter_inputs
from corpus_tools.runs.corpus import Work, map_documents
from summarizer.options import Length, Options
from summarizer.runs.corpus_run import ready_for_workers
from summarizer.topics.clustering import group_documents
from summarizer.topics.collection import Collection
from summarizer.topics.description import describe_topic
from summarizer.topics.layout import fit_unit_square, place_documents
from summarizer.topics.model import CLUSTERINGS, DEFAULT_WORDS, TopicDocument, TopicMap
from summarizer.topics.profiles import Profile, profile_document
from summarizer.vocabulary import open_vocabulary

Source = str | os.PathLike[str] | Document


def find_topics(
    sources: Source | Iterable[Source],
    *,
    ratio: float | None = None,
    words: int | None = None,
    sentences: int | str | None = None,
    clustering: str = "ggc",
    options: Options | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> TopicMap:
    """Sort documents into topics, given paths of files, folders or archives, or `Document`s.

    The length is that of each topic's summary, 200 words by default. A share is one of the topic's
    mean document. `clustering` is "ggc" or "ants". `options` hold the seed and the vocabulary, and
    say how each document's sentences are ranked. Without `jobs`, the work stays in this process.
    Raises `ValueError` for a wrong option, and its subclass `InputError` if no input can be read.
    """
    if clustering not in CLUSTERINGS:
        raise ValueError(f"clustering must be one of {', '.join(CLUSTERINGS)}, not {clustering!r}")
    length = topic_length(Length(ratio, words, sentences))
    options = ready_for_workers(options or Options())
    listed = [sources] if isinstance(sources, str | os.PathLike | Document) else sources
    inputs = chain.from_iterable(map(_inputs, listed))
    profile = partial(profile_document, options, length)
    with closing(map_documents(profile, inputs, jobs=jobs, scheduler=scheduler)) as results:
        return build_topic_map(results, options, length, clustering)


def topic_length(length: Length) -> Length:
    return Length(words=DEFAULT_WORDS) if length == Length() else length


def build_topic_map(
    results: Iterable[Profile | InputError], options: Options, length: Length, clustering: str
) -> TopicMap:
    failures: list[str] = []

    def profiles() -> Iterator[Profile]:
        for result in results:
            if isinstance(result, InputError):
                failures.append(str(result))
            else:
                yield Profile.restore(result)

    collection = Collection(profiles(), open_vocabulary(options.vocabulary))
    if not collection.profiles:
        raise InputError(f"no document could be read. {''.join(failures[:1])}".strip())
    groups, unrelated, positions = group_documents(collection.vectors, clustering, options.seed)
    if len(unrelated):
        groups = [*groups, unrelated]
    topics = [describe_topic(collection, k, members, length) for k, members in enumerate(groups)]
    if len(unrelated) > 1:
        topics[-1] = topics[-1]._replace(label="Unrelated documents")
    if positions is None:
        positions = place_documents(collection.vectors, groups)
    points = fit_unit_square(positions).tolist()
    topic_of = {document: topic.id for topic in topics for document in topic.documents}
    documents = tuple(
        TopicDocument(profile.source, profile.title, topic_of[index], *points[index])
        for index, profile in enumerate(collection.profiles)
    )
    counts = Counter(notice for profile in collection.profiles for notice in profile.notices)
    notices = tuple(f"{n} of {len(documents)} documents: {notice}" for notice, n in counts.items())
    return TopicMap(tuple(topics), documents, tuple(failures), notices)


def _inputs(source: Source) -> Iterable[Work]:
    return [source] if isinstance(source, Document) else iter_inputs([Path(source)])
