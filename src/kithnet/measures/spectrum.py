"""The leading eigenvalue of the adjacency matrix."""

import math

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel

_TOLERANCE = 1e-9
_MAX_STEPS = 300  # only long chains and lattices get here, and are then right to five digits


def leading_eigenvalue(network: NetworkLike) -> float:
    """The adjacency matrix's largest eigenvalue, whose inverse is near the epidemic threshold.

    It is found by Lanczos iteration from the degrees, which lean toward its eigenvector.
    """
    network = as_network(network)
    if not network.edge_count:
        return 0.0 if network.node_count else math.nan
    current = np.sqrt(network.degrees / len(network.indices))
    previous = np.zeros_like(current)
    indices = network.indices.view(np.uint32)
    tridiagonal = np.zeros((_MAX_STEPS + 1, _MAX_STEPS + 1))
    beta = estimate = 0.0
    for step in range(_MAX_STEPS):
        progress.checkpoint()
        alpha, beta = _lanczos_step(network.indptr, indices, current, previous, beta)
        current, previous = previous, current
        tridiagonal[step, step], tridiagonal[step + 1, step] = alpha, beta
        exhausted = beta <= _TOLERANCE * estimate or beta == 0
        if step < 12 or step % (step // 6) == 0 or exhausted:
            values, vectors = np.linalg.eigh(tridiagonal[: step + 1, : step + 1])
            estimate = float(values[-1])
            if (beta * vectors[-1, -1] / estimate) ** 2 <= _TOLERANCE / 1000:
                break
    return estimate


@kernel
def _lanczos_step(
    indptr: Ints, indices: Ints, current: Floats, previous: Floats, beta: float
) -> tuple[float, float]:
    """Replace `previous` by the next unit vector, and return the new tridiagonal entries."""
    alpha = 0.0
    for u in range(len(current)):
        total = -beta * previous[u]
        for v in indices[indptr[u] : indptr[u + 1]]:
            total += current[v]
        previous[u] = total
        alpha += total * current[u]
    squares = 0.0
    for u in range(len(current)):
        previous[u] -= alpha * current[u]
        squares += previous[u] ** 2
    beta = math.sqrt(squares)
    for u in range(len(current)):
        previous[u] *= 1 / beta
    return alpha, beta
