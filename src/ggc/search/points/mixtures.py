"""Gaussian mixtures, fitted many at a time: arrays are indexed (mixture, component, ...)."""

from typing import NamedTuple

import numpy as np

from ggc.kernels.comparisons import cluster_totals

_VARIANCE_FLOOR = 1e-4
_BACKGROUND_SHARE = 0.02
_LEAST_GAIN = 1e-3


class Gaussians(NamedTuple):
    """The components of several mixtures."""

    sizes: np.ndarray
    means: np.ndarray
    covariances: np.ndarray

    def log_densities(self, terms: np.ndarray) -> np.ndarray:
        """Return log(share × density) for every component and every row of `quadratic_terms`."""
        d = self.means.shape[-1]
        precisions = np.linalg.inv(self.covariances)
        linear = (precisions @ self.means[..., None])[..., 0]
        shares = self.sizes / self.sizes.sum(axis=1, keepdims=True)
        constant = np.log(shares) - 0.5 * (
            np.linalg.slogdet(self.covariances)[1]
            + (linear * self.means).sum(axis=-1)
            + d * np.log(2 * np.pi)
        )
        square = -0.5 * precisions.reshape(*shares.shape, -1)
        factors = np.concatenate([constant[..., None], linear, square], axis=-1)
        return (factors.reshape(shares.size, -1) @ terms.T).reshape(*shares.shape, -1)


def quadratic_terms(coordinates: np.ndarray) -> np.ndarray:
    """Return (1, x, x xᵀ) for each point, which makes both steps of EM one matrix product."""
    n = len(coordinates)
    products = (coordinates[:, :, None] * coordinates[:, None, :]).reshape(n, -1)
    return np.column_stack([np.ones(n), coordinates, products])


def fit_gaussians(moments: np.ndarray, d: int, pooling: np.ndarray | float = 0.0) -> Gaussians:
    """Estimate components from sums of `quadratic_terms`.

    Each covariance leans on its mixture's pooled one, as if `pooling` more points had that.
    """
    sizes = moments[..., 0] + 1e-9
    means = moments[..., 1 : d + 1] / sizes[..., None]
    weights = sizes[..., None, None]
    scatter = moments[..., d + 1 :].reshape(*means.shape, d)
    scatter = scatter - weights * means[..., :, None] * means[..., None, :]
    pooled = scatter.sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
    spread = np.trace(pooled, axis1=2, axis2=3)[..., None, None] / d
    prior = np.reshape(pooling, (-1, 1, 1, 1)) + d / 4
    covariances = (scatter + prior * pooled) / (weights + prior)
    return Gaussians(sizes, means, covariances + (_VARIANCE_FLOOR * spread + 1e-11) * np.eye(d))


def background_log_density(coordinates: np.ndarray) -> float:
    """Return the log density of noise spread evenly over the bounding box."""
    return -float(np.log(np.ptp(coordinates, axis=0) + 1e-6).sum())


def posteriors(log_densities: np.ndarray, log_noise: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the components' shares of each point, in place, and each point's log-likelihood."""
    top = np.maximum(log_densities.max(axis=1), log_noise)
    log_densities -= top[:, None]
    # Far tails would underflow, which is slow.
    shares = np.exp(np.maximum(log_densities, -40, out=log_densities), out=log_densities)
    total = shares.sum(axis=1) + np.exp(log_noise - top)
    shares *= 1 / total[:, None]
    return shares, top + np.log(total)


def refine_mixtures(
    terms: np.ndarray, d: int, starts: np.ndarray, k: int, pooling: np.ndarray, steps: int
) -> Gaussians:
    """Run EM from each start, with a uniform background that absorbs noise points."""
    n, background = len(terms), background_log_density(terms[:, 1 : d + 1])
    moments, likelihoods = cluster_totals(starts, k, terms), np.full(len(starts), -np.inf)
    noise, active = np.full(len(starts), _BACKGROUND_SHARE), np.arange(len(starts))
    for _ in range(steps):
        log_densities = fit_gaussians(moments[active], d, pooling[active]).log_densities(terms)
        odds = noise[active, None] / (1 - noise[active, None])
        shares, fits = posteriors(log_densities, background + np.log(odds))
        moments[active] = (shares.reshape(-1, n) @ terms).reshape(len(active), k, -1)
        noise = np.clip(1 - moments[..., 0].sum(axis=1) / n, 1e-4, 0.3)
        fit = fits.mean(axis=1)
        gains, likelihoods[active] = fit - likelihoods[active], fit
        active = active[gains > _LEAST_GAIN]
        if not len(active):
            break
    return fit_gaussians(moments, d, pooling)
