"""The gain of exchanging a medoid, for all medoids in one pass (Schubert and Rousseeuw, 2021)."""

import numpy as np

from ggc.kernels.jit import lean_kernel


@lean_kernel
def fill_swap_costs(
    candidates: np.ndarray,
    labels: np.ndarray,
    nearest: np.ndarray,
    second: np.ndarray,
    changes: np.ndarray,
) -> None:
    """Add to ``changes[c, m]`` the change in cost if candidate c replaces medoid m.

    `candidates` has a row of distances to the items per candidate. `nearest` and `second` are
    each item's distances to its two nearest medoids.
    """
    for c in range(len(candidates)):
        shared = 0.0
        for item in range(len(labels)):
            distance = candidates[c, item]
            if distance < nearest[item]:
                shared += distance - nearest[item]
            else:
                changes[c, labels[item]] += min(distance, second[item]) - nearest[item]
        for m in range(changes.shape[1]):
            changes[c, m] += shared
