"""Selection of the smallest entries in each row of a block of distances."""

import numpy as np

from ggc.kernels.jit import kernel


@kernel
def smallest_per_row(block: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each row's `count` smallest values, rising, and their columns. Ties go left."""
    values = np.full((len(block), count), np.inf)
    columns = np.zeros((len(block), count), np.int64)
    for row in range(len(block)):
        bound = np.inf
        for column in range(block.shape[1]):
            value = block[row, column]
            if value < bound:
                slot = count - 1
                while slot > 0 and values[row, slot - 1] > value:
                    values[row, slot] = values[row, slot - 1]
                    columns[row, slot] = columns[row, slot - 1]
                    slot -= 1
                values[row, slot] = value
                columns[row, slot] = column
                bound = values[row, count - 1]
    return values, columns
