"""Places on the topic map: a disc for each topic, with similar topics near each other."""

import numpy as np
from scipy import sparse

from summarizer.topics.collection import centroid

_GAP = 1.25
_MAX_PUSHES = 300
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def place_documents(vectors: sparse.csr_array, groups: list[np.ndarray]) -> np.ndarray:
    """Lay each group out as a sunflower, with its most typical document in the middle."""
    radii = np.sqrt([len(members) for members in groups]) + 0.5
    directions = np.array([centroid(vectors[members]) for members in groups])
    centres = _push_apart(_project(directions), radii)
    positions = np.zeros((vectors.shape[0], 2))
    for members, centre in zip(groups, centres, strict=True):
        positions[members] = centre + _sunflower(len(members))
    return positions


def fit_unit_square(positions: np.ndarray) -> np.ndarray:
    """Centre the positions in the square from 0 to 1, keeping their proportions."""
    middle = (positions.min(axis=0) + positions.max(axis=0)) / 2
    return np.round(0.5 + (positions - middle) / (np.ptp(positions, axis=0).max() or 1), 4)


def _sunflower(n: int) -> np.ndarray:
    angles = np.arange(n) * _GOLDEN_ANGLE
    return np.sqrt(np.arange(n) + 0.5)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])


def _project(directions: np.ndarray) -> np.ndarray:
    """Return the first two principal components, within the unit square."""
    centred = directions - directions.mean(axis=0)
    values, axes = np.linalg.eigh(centred @ centred.T)
    plane = np.pad((axes * np.sqrt(values.clip(0)))[:, :-3:-1], [(0, 0), (0, 1)])[:, :2]
    # Signs are arbitrary, and topics that coincide need a direction in which to part.
    plane *= np.where(plane[0] > 0, -1, 1)
    return plane + 1e-3 * _sunflower(len(plane))


def _push_apart(centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    needed = _GAP * (radii[:, None] + radii) * (1 - np.eye(len(radii)))
    centres = centres * np.linalg.norm(radii) / np.abs(centres).max()
    for _ in range(_MAX_PUSHES):
        offsets = centres[:, None] - centres
        distances = np.linalg.norm(offsets, axis=2).clip(1e-9)
        overlaps = (needed - distances).clip(0)
        centres += 0.3 * np.einsum("ij,ijk->ik", overlaps / distances, offsets)
    return centres
