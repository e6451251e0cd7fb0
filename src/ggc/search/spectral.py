"""The spectral embedding of a similarity graph (Ng, Jordan and Weiss, 2002)."""

import warnings

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.csgraph import laplacian, reverse_cuthill_mckee
from scipy.sparse.linalg import LinearOperator, eigsh, lobpcg, splu
from sklearn.preprocessing import normalize

_MAX_DENSE = 300
_MAX_FACTOR_WORK = 5e9
_SHIFT = 1e-10


def spectral_embedding(graph: sparse.csr_array, k: int, rng: np.random.Generator) -> np.ndarray:
    """Return the normalized Laplacian's k lowest eigenvectors, with rows of unit length."""
    n = graph.shape[0]
    matrix = sparse.csr_array(laplacian(graph, normed=True))
    if n <= max(_MAX_DENSE, 10 * k):
        vectors = linalg.eigh(matrix.toarray(), subset_by_index=(0, k - 1))[1]
    elif _factor_work(matrix) <= _MAX_FACTOR_WORK * max(1, n / 10_000) ** 2:
        shifted = (matrix + _SHIFT * sparse.eye_array(n)).tocsc()
        factors = splu(shifted, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True})
        inverse = LinearOperator((n, n), factors.solve, dtype=float)
        vectors = eigsh(inverse, k, v0=rng.normal(size=n), tol=1e-6)[1]
    else:
        # Graphs that are costly to factorize are well knit, so plain iteration is quick on them.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            start = rng.normal(size=(n, k + 3))
            vectors = lobpcg(matrix, start, largest=False, tol=1e-4, maxiter=200)[1][:, :k]
    return normalize(vectors)


def _factor_work(matrix: sparse.csr_array) -> float:
    """Bound the work of factorizing by that of a banded ordering."""
    position = np.argsort(reverse_cuthill_mckee(matrix, symmetric_mode=True))
    entries = matrix.tocoo()
    first = position.copy()
    np.minimum.at(first, entries.row, position[entries.col])
    return float(np.square(position - first, dtype=float).sum())
