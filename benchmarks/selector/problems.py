"""An endless, seeded supply of labelled problems: a scene, then the flaws of real data."""

import numpy as np

from benchmarks.clustering_sets import LabelledSet
from benchmarks.selector import scenes
from benchmarks.selector.shapes import directions, log_uniform, rotation, thin_evenly

SCENES = {
    scenes.mixture: 0.27,
    scenes.collage: 0.21,
    scenes.territories: 0.05,
    scenes.nested: 0.09,
    scenes.strands: 0.12,
    scenes.overlaid: 0.07,
    scenes.table: 0.19,
}


def generate(seed: int) -> LabelledSet:
    """Return problem number `seed`."""
    rng = np.random.default_rng(seed)
    scene = rng.choice(list(SCENES), p=list(SCENES.values()))
    n = int(log_uniform(rng, 70, 1500) if rng.random() < 0.87 else log_uniform(rng, 1500, 8000))
    drawn = scene is not scenes.table and n < 1000 and rng.random() < 0.2
    clusters = [cluster for cluster in scene(rng, 3 * n if drawn else n) if len(cluster) >= 10]
    if len(clusters) < 2:
        return generate(seed + 2**32)
    points = np.vstack(clusters)
    labels = np.repeat(np.arange(len(clusters)) + 1, [len(cluster) for cluster in clusters])
    if drawn:
        kept = thin_evenly(points, 0.4)
        points, labels = points[kept], labels[kept]
    if scene is not scenes.table:
        points = np.vstack([points, _noise(rng, points)])
        labels = np.pad(labels, (0, len(points) - len(labels)))
        points = _distort(rng, points)
    return LabelledSet(f"{scene.__name__}/{seed}", points, labels)


def in_unlike_units(seed: int) -> LabelledSet:
    """Return a problem that one column swamps, at times an irrelevant one such as a row number."""
    problem, rng = generate(seed), np.random.default_rng([seed, 1])
    points, n = problem.points, len(problem.points)
    if rng.random() < 0.6:
        column = rng.choice([rng.normal(size=n), rng.lognormal(size=n), rng.permutation(n) / n])
        points = np.column_stack([points.std(axis=0).max() * column, points])
    units = np.r_[log_uniform(rng, 30, 1e6), log_uniform(rng, 0.3, 3, points.shape[1] - 1)]
    return problem._replace(points=points * units)


def _noise(rng: np.random.Generator, points: np.ndarray) -> np.ndarray:
    """Draw a uniform background, a few clumps of outliers, or most often nothing."""
    (n, d), low, span = points.shape, points.min(axis=0), np.ptp(points, axis=0)
    draw = rng.random()
    if draw < 0.2:
        return low + span * rng.uniform(-0.08, 1.08, (int(n * log_uniform(rng, 0.02, 0.3)), d))
    if draw < 0.28:
        centres = (
            low + span / 2 + span * directions(rng, rng.integers(1, 6), d) * rng.uniform(0.7, 1.3)
        )
        clumps = np.repeat(centres, int(log_uniform(rng, 1, 2 + min(n / 30, 15))), axis=0)
        return clumps + span * log_uniform(rng, 0.005, 0.05) * rng.normal(size=clumps.shape)
    return points[:0]


def _distort(rng: np.random.Generator, points: np.ndarray) -> np.ndarray:
    """At times embed the points in more dimensions, change the axes' units, or round them."""
    n, d = points.shape
    if rng.random() < 0.06:
        wide = int(log_uniform(rng, 4, 40)) + d
        blur = points.std(axis=0).max() * log_uniform(rng, 0.002, 0.02)
        points = points @ rotation(rng, wide)[:d] + blur * rng.normal(size=(n, wide))
    elif rng.random() < 0.15:
        points = points * np.exp(rng.choice([0.3, 0.3, 1.2]) * rng.normal(size=d))
    if rng.random() < 0.08:
        step = np.ptp(points, axis=0) / rng.uniform(2, 8) / np.sqrt(n)
        points = np.round(points / step) * step
    return points
