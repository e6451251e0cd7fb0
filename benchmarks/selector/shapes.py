"""Samplers of single clusters, each about one unit across."""

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree


def log_uniform(rng: Generator, low: float, high: float, size: int | None = None):
    return np.exp(rng.uniform(np.log(low), np.log(high), size))


def rotation(rng: Generator, d: int) -> np.ndarray:
    return np.linalg.qr(rng.normal(size=(d, d)))[0]


def directions(rng: Generator, n: int, d: int) -> np.ndarray:
    points = rng.normal(size=(n, d))
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def cloud(rng: Generator, n: int, d: int, kind: str) -> np.ndarray:
    """Draw a convex cluster with a variance of about 1 in every direction."""
    normal = rng.normal(size=(n, d))
    match kind:
        case "heavy":
            return 0.85 * normal / np.sqrt(rng.chisquare(5, (n, 1)) / 5)
        case "skewed":
            return rng.gamma(3, size=(n, d)) / np.sqrt(3) - np.sqrt(3)
        case "ball":
            return directions(rng, n, d) * rng.random((n, 1)) ** (1 / d) * np.sqrt(d + 2)
        case "box":
            return rng.uniform(-1.73, 1.73, (n, d))
    return normal


def path(rng: Generator, d: int) -> np.ndarray:
    """Return the corners of a line, arc, ring, wave, frame, zigzag or free curve."""
    t = np.linspace(0, 1, 120)
    match rng.integers(7):
        case 0:
            flat = np.column_stack([t, 0 * t])
        case 1 | 2 as kind:
            angle = t * 2 * np.pi * (1 if kind == 1 else rng.uniform(0.3, 0.85))
            flat = np.column_stack([np.cos(angle), np.sin(angle) * rng.uniform(0.5, 1)]) / 2
        case 3:
            flat = np.column_stack([t, rng.uniform(0.05, 0.4) * np.sin(t * rng.uniform(4, 14))])
        case 4:
            frame = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) * rng.uniform(0.4, 1, 2)
            flat = frame[: rng.integers(3, 6)]
        case 5:
            corners = rng.integers(3, 7)
            flat = np.column_stack([np.sort(rng.random(corners)), rng.random(corners)])
        case _:
            waves = np.arange(1, 4)
            phases = rng.uniform(0, 7, (d, 3))
            curve = (np.sin(3 * t[:, None, None] * waves + phases) / waves).sum(axis=2) / 3
            return curve - curve.mean(axis=0)
    return np.pad(flat - flat.mean(axis=0), ((0, 0), (0, d - 2)))


def along(rng: Generator, corners: np.ndarray, n: int, *, even: bool = False) -> np.ndarray:
    """Draw points along a path, uniformly by length."""
    lengths = np.r_[0, np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))]
    at = (np.linspace(0, 1, n) if even else rng.random(n)) * lengths[-1]
    return np.column_stack([np.interp(at, lengths, column) for column in corners.T])


def any_shape(rng: Generator, n: int, d: int) -> np.ndarray:
    """Draw a compact cloud or a thickened path, in a random orientation."""
    if rng.random() < 0.45:
        kind = rng.choice(["normal", "ball", "box"])
        axes = log_uniform(rng, 0.25, 1, d) if rng.random() < 0.5 else 1
        points = cloud(rng, n, d, kind) * axes * (0.1 if kind == "normal" else 0.17)
    else:
        blur = cloud(rng, n, d, rng.choice(["normal", "ball"])) * log_uniform(rng, 0.006, 0.05)
        points = along(rng, path(rng, d), n) + blur
    return points @ rotation(rng, d)


def thin_evenly(points: np.ndarray, share: float) -> np.ndarray:
    """Return the rows left after dropping the most crowded, as in data that was drawn by hand."""
    kept = np.arange(len(points))
    while len(kept) > share * len(points):
        distances, nearest = KDTree(points[kept]).query(points[kept], 6)
        crowded = np.flatnonzero(nearest[:, 1] > np.arange(len(kept)))
        crowded = crowded[np.argsort(distances[crowded, 1] / (distances[crowded, 5] + 1e-12))]
        kept = np.delete(kept, crowded[: 1 + len(kept) // 6])
    return kept
