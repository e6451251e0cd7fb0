"""The page for a collection: a map of its documents, and each topic's summary with its sources."""

import numpy as np

from summarizer.report.labels import Area, Label, keep_apart, shorten
from summarizer.report.page import render_page
from summarizer.topics.model import TopicMap

_WIDTH = 760
_TALLEST = 520
_MARGIN = 60
_LARGEST_DOT = 9.0


def render_topics_report(topic_map: TopicMap) -> str:
    """Return one HTML page that needs no other file, no network and, for reading, no script."""
    places, height = _places(topic_map)
    radius = _dot_radius(places, topic_map)
    areas = [_area(places[list(topic.documents)], radius) for topic in topic_map.topics]
    labels = [
        Label(
            shorten(topic.concepts[0].name if topic.concepts else topic.label), 12, area.x, area.y
        )
        for topic, area in zip(topic_map.topics, areas, strict=True)
    ]
    return render_page(
        "topics.html",
        topics=topic_map.topics,
        documents=topic_map.documents,
        failures=topic_map.failures,
        notices=topic_map.notices,
        width=_WIDTH,
        height=height,
        places=places.round(1).tolist(),
        radius=radius,
        areas=areas,
        labels=keep_apart(labels, _WIDTH, height, areas),
    )


def _places(topic_map: TopicMap) -> tuple[np.ndarray, int]:
    """Scale the documents' places to the drawing, in proportion and with the long side across."""
    places = np.array([(document.x, document.y) for document in topic_map.documents])
    places = places - (places.min(axis=0) + places.max(axis=0)) / 2
    if np.ptp(places[:, 1]) > np.ptp(places[:, 0]):
        places = places[:, ::-1]
    room = np.array([_WIDTH, min(_TALLEST, 200 + 10 * len(places))]) - 2 * _MARGIN
    places *= min(room / np.ptp(places, axis=0).clip(1e-9))
    height = round(np.ptp(places[:, 1])) + 2 * _MARGIN
    return places + np.array([_WIDTH, height]) / 2, height


def _area(places: np.ndarray, radius: float) -> Area:
    low, high = places.min(axis=0) - radius, places.max(axis=0) + radius
    return Area(*((low + high) / 2).round(1).tolist(), *(high - low).tolist())


def _dot_radius(places: np.ndarray, topic_map: TopicMap) -> float:
    """Keep neighbours apart. A topic's documents are evenly spaced, so a few of them tell how."""
    sample = places[list(topic_map.topics[0].documents[:30])]
    distances = np.linalg.norm(sample[:, None] - sample, axis=2)
    nearest = distances[distances > 0].min(initial=np.inf)
    return round(float(np.clip(0.45 * nearest, 1, _LARGEST_DOT)), 1)
