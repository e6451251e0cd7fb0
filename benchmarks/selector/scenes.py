"""Families of labelled problems. Each draws about `n` points and returns one array per cluster."""

import numpy as np
from numpy.random import Generator
from scipy.spatial import KDTree

from benchmarks.selector.shapes import (
    along,
    any_shape,
    cloud,
    directions,
    log_uniform,
    rotation,
)

Clusters = list[np.ndarray]
CLOUDS = ["normal"] * 5 + ["heavy", "skewed", "ball", "box"]


def mixture(rng: Generator, n: int) -> Clusters:
    """Convex clusters, from far apart to overlapping, at times in dozens."""
    d = rng.choice([2] * 13 + [3] * 4 + [1, 4, 5, 8, 16, 40])
    k = _few(rng) if rng.random() < 0.65 else int(log_uniform(rng, 8, 60))
    sizes = _sizes(rng, max(n, int(k * log_uniform(rng, 15, 120))), k)
    spreads = np.exp(rng.normal(size=k) * rng.choice([0, 0.15, 0.4, 0.7]))
    stretch, kind = rng.choice([0, 0, 0.25, 0.6]), rng.choice(CLOUDS)
    gap, slack = log_uniform(rng, 1.5, 4.5) * (1 + d / 60), rng.choice([0.05, 0.3, 1.0])
    centres = np.zeros((k, d))
    for c in range(1, k):
        while True:
            anchor = rng.integers(c)
            reach = gap * (spreads[:c] + spreads[c])
            step = reach[anchor] * (1 + slack * rng.exponential())
            centres[c] = centres[anchor] + step * directions(rng, 1, d)[0]
            if (np.linalg.norm(centres[:c] - centres[c], axis=1) >= reach).all():
                break
    shared = rotation(rng, d) if rng.random() < 0.3 else None
    return [
        (cloud(rng, size, d, kind) * spread * np.exp(stretch * rng.normal(-0.3, 1, d)))
        @ (rotation(rng, d) if shared is None else shared)
        + centre
        for size, spread, centre in zip(sizes, spreads, centres, strict=True)
    ]


def collage(rng: Generator, n: int) -> Clusters:
    """Unlike shapes packed close together, at times joined by thin bridges."""
    d, k = rng.choice([2, 2, 2, 2, 3]), _few(rng) + rng.integers(2)
    same_density, gap = rng.random() < 0.5, log_uniform(rng, 0.6, 4)
    clusters: Clusters = []
    for size in _sizes(rng, max(n, 50 * k), k):
        shape = any_shape(rng, size, d)
        spacing = _spacing(shape)
        if not clusters:
            first_spacing = spacing
        scale = first_spacing / spacing if same_density else log_uniform(rng, 0.5, 1.6)
        shape = shape * scale
        if clusters:
            placed = KDTree(np.vstack(clusters))
            needed = gap * np.sqrt(first_spacing * spacing * scale)
            centre, reach = placed.data.mean(axis=0), 0.1
            while True:
                moved = shape + centre + reach * rng.normal(size=d)
                if placed.query(moved, distance_upper_bound=needed)[0].min() >= needed:
                    break
                reach *= 1.07
            shape = moved
        clusters.append(shape)
    if rng.random() < 0.25:
        for c in range(1, k, 2):
            _bridge(rng, clusters, c)
    return clusters


def territories(rng: Generator, n: int) -> Clusters:
    """Filled regions that interlock, parted by narrow channels."""
    k = _few(rng)
    n = max(n, 120 * k)
    points = rng.random((n, 2)) * [1, rng.uniform(0.5, 1)]
    warped = points.copy()
    for _ in range(rng.integers(4)):
        across = rotation(rng, 2)
        wave = np.sin(warped @ across[0] * rng.uniform(4, 12) + rng.uniform(0, 7))
        warped += np.outer(wave * rng.uniform(0.03, 0.2), across[1])
    labels = KDTree(warped[:k]).query(warped)[1]
    channel = _spacing(points) * log_uniform(rng, 0.5, 1.6)
    clusters = []
    for c in range(k):
        own = points[labels == c]
        own = own[KDTree(points[labels != c]).query(own)[0] > 1.3 * channel]
        clusters.append(own[: int(len(own) * rng.choice([1, 1, 1, 0.5]))])
    return clusters


def nested(rng: Generator, n: int) -> Clusters:
    """Rings, frames or shells around one another, often with cores inside."""
    d, k = rng.choice([2, 2, 2, 3]), rng.choice([2, 2, 3, 3, 4, 5])
    radii = np.cumsum(rng.uniform(0.7, 1.3, k)) + rng.uniform(-0.3, 1)
    n = max(n, 40 * k * k)
    sizes = _sizes(rng, n, k) if rng.random() < 0.6 else (n * radii / radii.sum()).astype(int)
    width, kind = log_uniform(rng, 0.02, 0.2), rng.choice(["normal", "ball"])
    norm, arc = rng.choice([2, 2, 2, np.inf]), rng.choice([-1, -1, -1, -0.7, 0])
    clusters = []
    for radius, size in zip(radii, sizes, strict=True):
        rays = directions(rng, 3 * size, d)
        rays = rays[rays[:, 0] >= arc][:size]
        rays /= np.linalg.norm(rays, norm, axis=1, keepdims=True)
        clusters.append(radius * rays + width * cloud(rng, len(rays), d, kind))
    if rng.random() < 0.55:
        cores = rng.choice([1, 1, 1, 2, 3, 4])
        angles = 2 * np.pi * np.arange(cores) / cores
        centres = np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])[:, :d]
        spread = radii[1] * rng.uniform(0.08, 0.24) / cores**0.6
        clusters[:1] = [
            cloud(rng, 20 + sizes[0] // cores, d, kind) * spread
            + centre * radii[1] * 0.42 * (cores > 1)
            for centre in centres
        ]
    return clusters


def strands(rng: Generator, n: int) -> Clusters:
    """Curves that run side by side, one unit apart: spirals, moons, waves, helices and chains."""
    form = rng.choice(["spiral", "spiral", "moons", "moons", "waves", "waves", "helix", "chain"])
    k = rng.choice([2, 2, 3, 4] if form == "waves" else [2, 2, 2, 3])
    t, turns, length = np.linspace(0, 1, 300), rng.uniform(0.7, 2.8), rng.uniform(4, 20)
    height, start, even = rng.uniform(0, 1.2), rng.uniform(1.5, 4), rng.random() < 0.25
    width, kind = log_uniform(rng, 0.02, 0.24), rng.choice(["normal", "normal", "ball"])
    by_angle, clusters = rng.random() < 0.5, []
    for c, size in enumerate(_sizes(rng, max(n, 90 * k), k, most=0.5)):
        angle, phase = 2 * np.pi * t, 2 * np.pi * c / k
        if form == "spiral":
            angle = start + angle * turns
            curve = [angle * k / (2 * np.pi) * f(angle + phase) for f in (np.cos, np.sin)]
        elif form == "moons":
            bow = (1.6 + height) * (np.sin(angle / 2) - 0.1 * turns)
            curve = [2 * np.cos(angle / 2) + 2.2 * c, (-1) ** c * bow]
        elif form == "waves":
            curve = [length * t, height * np.sin(angle * turns) + c * (1 + height / 2)]
        elif form == "helix":
            curve = [np.cos(angle * turns + phase), np.sin(angle * turns + phase), length * t]
        else:
            curve = [np.cos(angle) + 1.3 * c, np.sin(angle) * (c % 2), np.sin(angle) * (1 - c % 2)]
        corners = np.column_stack(curve)
        if by_angle and not even:
            points = corners[rng.integers(len(t), size=size)]
        else:
            points = along(rng, corners, size, even=even)
        blur = width * (0.2 if even else 1)
        clusters.append(points + blur * cloud(rng, size, points.shape[1], kind))
    return clusters


def overlaid(rng: Generator, n: int) -> Clusters:
    """Clusters that cross or lie within one another, told apart by direction or density."""
    d, k = rng.choice([2, 2, 2, 3]), rng.choice([2, 2, 3, 4, 5, 6, 8])
    sizes, kind = _sizes(rng, max(n, 80 * k), k, most=0.5), rng.choice(["normal", "box"])
    if rng.random() < 0.3:
        halo = cloud(rng, sizes[0], d, rng.choice(["normal", "ball", "box"]))
        spread = log_uniform(rng, 0.05, 0.2)
        return [halo] + [
            cloud(rng, size, d, "normal") * spread + rng.normal(size=d) for size in sizes[1:4]
        ]
    thickness, scatter = log_uniform(rng, 0.02, 0.2), rng.uniform(0, 0.7) * np.sqrt(k)
    return [
        (cloud(rng, size, d, kind) * (0.25 if c > 1 and c % 2 else [1] + [thickness] * (d - 1)))
        @ rotation(rng, d)
        + scatter * rng.normal(size=d)
        for c, size in enumerate(sizes)
    ]


def table(rng: Generator, n: int) -> Clusters:
    """Measurements of overlapping classes: correlated, skewed, coarse and in unlike units."""
    d, k = int(log_uniform(rng, 4, 64)), _few(rng)
    latent = min(d, rng.integers(2, 12))
    separation, variety = log_uniform(rng, 1.8, 6) / np.sqrt(latent), rng.uniform(0, 0.5)
    sizes, kind = _sizes(rng, max(min(n, 1200), 25 * k), k), rng.choice(CLOUDS[3:7])
    classes = []
    for size in sizes:
        spread = np.exp(variety * (rng.normal(size=latent) + rng.normal()))
        points = cloud(rng, size, latent, kind) * spread
        points[:, -1] += variety * rng.normal() * (points[:, 0] / spread[0]) ** 2
        subtypes = 2 * variety * rng.normal(size=(rng.integers(1, 4), latent))
        points += subtypes[rng.integers(len(subtypes), size=size)]
        classes.append(points @ rotation(rng, latent) + separation * rng.normal(size=latent))
    loadings = rng.normal(size=(latent, d)) * (rng.random((latent, d)) < rng.uniform(0.3, 1))
    X = np.vstack(classes) @ loadings
    X += rng.normal(size=X.shape) * log_uniform(rng, 0.2, 2) * log_uniform(rng, 0.5, 2, d)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    style = rng.choice(["plain", "skewed", "skewed", "clipped"])
    if style == "skewed":
        skew = rng.uniform(0.01, rng.uniform(0.2, 1), d)
        X = np.expm1(np.minimum(X, 5) * skew) / skew
    elif style == "clipped":
        X = np.clip(X + rng.normal(-0.3, 1, d), 0, 2)
    if rng.random() < 0.35:
        for column in rng.choice(d, 1 + d // 10):
            X[:, column] = X[:, column] + 2 * rng.normal(size=len(X)) > rng.uniform(0, 5)
    units = rng.choice([0, 0.3, 1, 2]) * (style != "clipped")
    if rng.random() < 0.2:
        X, units = X / (X.std(axis=0) + 1e-9), 0
    return np.split(X * np.exp(units * rng.normal(size=d)), np.cumsum(sizes)[:-1])


def _few(rng: Generator) -> int:
    return int(rng.choice([2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8, 10]))


def _sizes(rng: Generator, n: int, k: int, most: float = 1.0) -> np.ndarray:
    shares = np.exp(rng.normal(size=k) * most * rng.choice([0, 0, 0.3, 0.6, 1.0]))
    return np.maximum(12, n * shares / shares.sum()).astype(int)


def _spacing(points: np.ndarray) -> float:
    return float(np.median(KDTree(points).query(points, 5)[0][:, 4]))


def _bridge(rng: Generator, clusters: Clusters, c: int) -> None:
    distances, nearest = KDTree(clusters[c - 1]).query(clusters[c])
    ends = np.array([clusters[c][distances.argmin()], clusters[c - 1][nearest[distances.argmin()]]])
    spacing = _spacing(clusters[c])
    count = 2 + min(int(3 * distances.min() / spacing), len(clusters[c]) // 10)
    bridge = along(rng, ends, count, even=True)
    bridge += 0.15 * spacing * rng.normal(size=bridge.shape)
    clusters[c] = np.vstack([clusters[c], bridge[: count // 2]])
    clusters[c - 1] = np.vstack([clusters[c - 1], bridge[count // 2 :]])
