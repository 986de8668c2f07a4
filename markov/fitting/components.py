"""Principal components of a large matrix."""

import numpy as np

from markov.arrays import Floats


def principal_components(matrix: Floats, rank: int) -> Floats:
    """Return shape (rank, columns), by the randomised SVD of Halko, Martinsson and Tropp (2011)."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], rank + 16), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    components: Floats = np.linalg.svd(matrix @ basis, full_matrices=False).Vh[:rank] @ basis.T
    return components
