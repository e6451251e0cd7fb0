"""Evidence for a partition that needs no labels and does not depend on the data's units.

Each function returns columns with one value per partition. The selector's weights are trained on
exactly these columns, so any change here needs `python -m benchmarks.selector.train`.
"""

from collections.abc import Iterator

import numpy as np

from ggc.kernels.comparisons import boundary_totals, cluster_totals
from ggc.search.neighbour_graph import join_edges, local_scales, neighbour_edges
from ggc.search.points.mixtures import (
    background_log_density,
    fit_gaussians,
    posteriors,
    quadratic_terms,
)
from ggc.search.points.views import View

Columns = Iterator[np.ndarray]

_LEAST_RUNT = 4
_MOST_SPLITS = 300


class Examiner:
    """Measures partitions in one view, sharing the work that does not depend on them."""

    def __init__(self, view: View) -> None:
        self.view = view
        links = neighbour_edges(view.neighbours)
        self.edges = join_edges(links, view.tree)
        heads, tails, lengths = self.edges
        n, width = view.neighbours.indices.shape
        own, smoothed = np.log(view.radii)
        scales = np.log(local_scales(view.neighbours))
        length = np.log(lengths)
        relative = length - (scales[heads] + scales[tails]) / 2
        rank = np.concatenate([np.tile(np.arange(width), n), np.zeros(n - 1, int)])
        is_link = np.arange(len(rank)) < n * width
        weight = np.exp(-np.exp(np.minimum(2 * relative, 3))) * (rank < 10)
        sparseness = (smoothed[heads] + smoothed[tails]) / 2
        dense = weight * np.exp(4 * np.minimum(0, np.median(smoothed) - sparseness))
        strengths = [weight, dense, (rank < 2) & is_link, is_link]
        step = np.abs(own[heads] - own[tails])
        self.amounts = np.column_stack([*strengths, np.ones(len(rank)), sparseness, step])
        reaches = (np.maximum(length, np.maximum(r[heads], r[tails])) for r in (own, smoothed))
        self.levels = np.column_stack([length, *reaches, relative])
        degrees = (np.bincount(heads, s, n) + np.bincount(tails, s, n) for s in strengths)
        self.values = np.column_stack([np.ones(n), own, smoothed, smoothed**2, *degrees])
        self.terms = quadratic_terms(view.coordinates)

    def examine(self, partitions: np.ndarray, k: int) -> tuple[np.ndarray, float]:
        """Return a row of evidence for each partition, and the best log-likelihood per point."""
        totals = cluster_totals(partitions, k, self.values)
        sizes = totals[..., 0]
        *columns, likelihoods = (
            *_balance(sizes),
            *self._boundaries(partitions, totals),
            *self._splits(partitions, sizes),
            *self._likelihood(partitions, sizes, totals[..., 2] / sizes),
        )
        return np.array(columns).T, float(likelihoods.max())

    def _boundaries(self, partitions: np.ndarray, totals: np.ndarray) -> Columns:
        """How little joins each cluster to the rest, and how much sparser its border is."""
        sizes, (heads, tails, _) = totals[..., 0], self.edges
        sums, lows = boundary_totals(
            partitions, sizes.shape[1], heads, tails, self.amounts, self.levels
        )
        own, smoothed, squares = (totals[..., column] / sizes for column in (1, 2, 3))
        for column in range(4):
            conductance = (sums[..., column] + 0.02) / (totals[..., 4 + column] + 0.02)
            yield np.log(conductance.max(axis=1))
            yield np.log(conductance.mean(axis=1))
            yield np.log(sums[..., column].mean(axis=1) + 0.02)
            yield _mean(np.log(conductance), sizes)
        power = min(self.view.dimension, 8) / 2
        border, step = sums[..., 5] / sums[..., 4], sums[..., 6] / sums[..., 4]
        gaps = lows[..., 0] - own, lows[..., 1] - own, lows[..., 2] - smoothed, lows[..., 3]
        for gap in (*gaps, border - smoothed, step):
            yield from _spread(np.arcsinh(2 * power * gap), sizes)
        variance = _mean(squares - smoothed**2, sizes)
        yield np.log((np.maximum(variance, 0) + 1e-3) / (self.values[:, 2].var() + 1e-3))
        yield power * smoothed.std(axis=1)

    def _splits(self, partitions: np.ndarray, sizes: np.ndarray) -> Columns:
        """The clearest split of each tree that a partition ignores, and the weakest it needs."""
        needed = sizes.shape[1] - 1
        for tree in self.view.hierarchies[:3]:
            splits = np.argsort(-tree.runts, kind="stable")[:_MOST_SPLITS]
            runts, depths = tree.runts[splits], np.arcsinh(2 * tree.depths[splits]) + 1
            left, right = (partitions[:, peaks] for peaks in tree.peaks[splits].T)
            share = runts / np.take_along_axis(sizes, left, axis=1)
            ratings = (
                np.log1p(tree.excess[splits]),
                np.log1p(tree.significance[splits]),
                depths * (runts >= _LEAST_RUNT) * np.minimum(1, 8 * share),
            )
            for rating in ratings:
                yield (rating * (left == right)).max(axis=1)
                yield np.sort(rating * (left != right), axis=1)[:, -min(needed, len(splits))]

    def _likelihood(self, partitions: np.ndarray, sizes: np.ndarray, radii: np.ndarray) -> Columns:
        """How well one Gaussian per cluster describes the points, and how far those overlap.

        The last column is the log-likelihood itself, which only compares with its like.
        """
        (n, d), k = self.view.coordinates.shape, sizes.shape[1]
        gaussians = fit_gaussians(cluster_totals(partitions, k, self.terms), d)
        axes = np.linalg.eigvalsh(gaussians.covariances)
        widths, variances = np.log(axes).mean(axis=2) / 2, axes.mean(axis=2)
        label_cost = -_mean(np.log(sizes / n), sizes)

        rows = min(n, max(1000, 30 * k))
        labels = partitions[:, :rows]
        log_densities = gaussians.log_densities(self.terms[:rows])
        own = np.take_along_axis(log_densities, labels[:, None], axis=1)[:, 0]
        noise = np.array(background_log_density(self.view.coordinates) + np.log(0.02))
        shares, likelihoods = posteriors(log_densities, noise)
        doubt = 1 - np.take_along_axis(shares, labels[:, None], axis=1)[:, 0] / shares.sum(axis=1)
        peaks = np.log(sizes / n) - d * (widths + np.log(2 * np.pi) / 2)
        distances = 2 * (np.take_along_axis(peaks, labels, axis=1) - own) / d
        cells = (labels + k * np.arange(len(labels))[:, None]).ravel()
        counts, doubts, kurtoses = (
            np.bincount(cells, values.ravel(), sizes.size).reshape(sizes.shape)
            for values in (np.ones_like(doubt), doubt, distances**2 * d / (d + 2))
        )

        fits = (
            likelihoods.mean(axis=1),
            -d * _mean(widths, sizes) - label_cost,
            -d / 2 * np.log(_mean(variances, sizes)),
            -d / 2 * _mean(np.log(variances), sizes) - label_cost,
        )
        for fit in fits:
            yield np.log(fit.max() - fit + 0.01)
        yield np.log1p(n * (fits[0].max() - fits[0]))
        yield np.log(doubt.mean(axis=1) + 1e-3)
        yield np.log((doubt > 0.9).mean(axis=1) + 1e-3)
        yield np.log((doubts / (counts + 1e-9)).max(axis=1) + 1e-3)
        yield from _spread(np.log((kurtoses + 1) / (counts + 1)), sizes)
        # A Gaussian cluster is no wider than its size and its points' spacing imply.
        spacing = radii - self.values[:, 2].mean() + np.log(sizes / n) / d
        yield from _spread(np.arcsinh(widths - spacing), sizes)
        yield from _spread(np.log(axes[..., -1] / variances), sizes)
        yield widths.std(axis=1)
        yield np.log(variances).std(axis=1)
        yield np.log(_mean(variances, sizes) * d + 1e-4)
        yield fits[0]


def _balance(sizes: np.ndarray) -> Columns:
    relative = np.log(sizes / sizes.mean(axis=1, keepdims=True))
    yield from _spread(relative, sizes)
    yield relative.std(axis=1)
    yield 1 / np.sqrt(sizes.min(axis=1))


def _spread(values: np.ndarray, sizes: np.ndarray) -> Columns:
    yield values.min(axis=1)
    yield _mean(values, sizes)
    yield values.max(axis=1)


def _mean(values: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    return (values * sizes).sum(axis=1) / sizes.sum(axis=1)
