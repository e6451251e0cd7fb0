"""A summary as one line of JSON."""

import json

from summarizer.summary import Summary

FORMAT_VERSION = 1


def as_json(summary: Summary) -> str:
    record = {
        "format_version": FORMAT_VERSION,
        "source": summary.source,
        "title": summary.title,
        "method": summary.method,
        "summary": summary.text,
        "sentences": [
            sentence._asdict() | {"score": round(sentence.score, 6)}
            for sentence in summary.sentences
        ],
        "themes": [
            theme._asdict()
            | {
                "weight": round(theme.weight, 6),
                # Ancestors belong to the graph, which this format does not hold.
                "concepts": [concept for concept in theme.concepts if concept in summary.concepts],
            }
            for theme in summary.themes
        ],
        "concepts": {
            concept.id: {
                "name": concept.name,
                "types": concept.types,
                "cui": concept.cui,
                "mentions": summary.mentions.get(concept.id, 0),
            }
            for concept in summary.concepts.values()
        },
        "abbreviations": {entry.short: entry.long for entry in summary.abbreviations},
    }
    # ASCII escapes keep U+2028 and its kin from splitting the line in some readers.
    return json.dumps(record, allow_nan=False) + "\n"
