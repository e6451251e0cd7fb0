"""`summarize --topics`."""

import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

from corpus_tools import iter_inputs
from corpus_tools.runs.corpus import map_documents, with_progress
from corpus_tools.runs.parallel import available_cores
from summarizer.command import load_kernels, report_failures, tell
from summarizer.options import Length, Options
from summarizer.render.formats import Style
from summarizer.runs.corpus_run import ready_for_workers
from summarizer.runs.resuming import resumable_file, run_settings
from summarizer.topics.pipeline import build_topic_map, topic_length
from summarizer.topics.profiles import profile_document
from summarizer.topics.render import render_topics


def run_topics(
    paths: Sequence[str],
    options: Options,
    length: Length,
    style: Style,
    *,
    clustering: str,
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> int:
    """Write the collection's topics, and return the exit status."""
    load_kernels([options.method, clustering])
    options, length = ready_for_workers(options), topic_length(length)
    settings = run_settings(options, length, topics=True)
    sink = resumable_file(output, paths, settings) if output else nullcontext((sys.stdout, None))
    with sink as (file, journal):
        results = map_documents(
            partial(profile_document, options, length),
            iter_inputs(paths),
            jobs=jobs or available_cores(),
            scheduler=scheduler,
            journal=journal,
        )
        with closing(results):
            topic_map = build_topic_map(with_progress(results, paths), options, length, clustering)
        file.write(render_topics(topic_map, style))
        file.flush()
    for notice in topic_map.notices:
        tell(notice)
    return report_failures(topic_map.failures, len(topic_map.documents))
