"""Topics as text, Markdown, JSON or HTML."""

import json
from collections.abc import Iterator
from functools import partial

from summarizer.render.formats import Style
from summarizer.render.markdown import escape
from summarizer.render.text import printable, wrap
from summarizer.topics.model import Topic, TopicDocument, TopicMap, TopicSentence

FORMAT_VERSION = 1


def render_topics(topic_map: TopicMap, style: Style) -> str:
    if style.format == "html":
        from summarizer.report import render_topics_report

        return render_topics_report(topic_map)
    if style.format == "json":
        return _as_json(topic_map)
    write = _markdown_lines if style.format == "markdown" else partial(_text_lines, style=style)
    return "\n\n".join("\n".join(write(topic, topic_map)) for topic in topic_map.topics) + "\n"


def _as_json(topic_map: TopicMap) -> str:
    topics = [
        topic._asdict()
        | {
            "concepts": [{"id": c.id, "name": c.name, "types": c.types} for c in topic.concepts],
            "summary": "\n".join(sentence.text for sentence in topic.sentences),
            "sentences": [
                sentence._asdict() | {"abbreviations": dict(sentence.abbreviations)}
                for sentence in topic.sentences
            ],
        }
        for topic in topic_map.topics
    ]
    record = {
        "format_version": FORMAT_VERSION,
        "topics": topics,
        "documents": [document._asdict() for document in topic_map.documents],
        "failures": topic_map.failures,
    }
    return json.dumps(record, allow_nan=False) + "\n"


def _markdown_lines(topic: Topic, topic_map: TopicMap) -> Iterator[str]:
    yield f"# {escape(_heading(topic))}\n"
    for sentence in topic.sentences:
        yield f"- {escape(sentence.text)} *({escape(_origin(sentence))})*"
    if glossary := _glossary(topic):
        yield f"\n{escape(glossary)}"
    yield "\n## Documents\n"
    for document in topic.documents:
        yield f"- {escape(_entry(topic_map.documents[document]))}"


def _text_lines(topic: Topic, topic_map: TopicMap, style: Style) -> Iterator[str]:
    def line(text: str, indent: str = "") -> str:
        if style.width is None:
            return indent + printable(text)
        return wrap(text, style.width, indent, " " * len(indent))

    yield f"\x1b[1;36m{line(_heading(topic))}\x1b[0m" if style.colour else line(_heading(topic))
    for sentence in topic.sentences:
        yield line(f"{sentence.text} [{_origin(sentence)}]", "- ")
    if glossary := _glossary(topic):
        yield line(glossary)
    yield "Documents:"
    for document in topic.documents:
        yield line(_entry(topic_map.documents[document]), "  ")


def _heading(topic: Topic) -> str:
    n = len(topic.documents)
    return f"Topic {topic.id + 1}: {topic.label} ({n} document{'s' * (n != 1)})"


def _origin(sentence: TopicSentence) -> str:
    page = f"page {sentence.page}" if sentence.page else ""
    return ", ".join(filter(None, (sentence.source, sentence.section, page)))


def _glossary(topic: Topic) -> str:
    entries = sorted({entry for sentence in topic.sentences for entry in sentence.abbreviations})
    return "Abbreviations: " * bool(entries) + "; ".join(map(", ".join, entries))


def _entry(document: TopicDocument) -> str:
    return f"{document.source}: {document.title}" if document.title else document.source
