"""The leading eigenvalue of the adjacency matrix."""

import math

import numpy as np

from kithnet.arrays import Floats
from kithnet.measures.neighbors import sum_over_neighbors
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel

_RESIDUAL = 1e-5  # the eigenvalue's own error is about the square of this
_STALLED = 3e-5  # chains and lattices have no gap to converge by; stop when doubling gains this
_MAX_STEPS = 256


def leading_eigenvalue(network: NetworkLike) -> float:
    """The adjacency matrix's largest eigenvalue, whose inverse is near the epidemic threshold.

    It is found by Lanczos iteration from the roots of the degrees, which are near its eigenvector.
    """
    network = as_network(network)
    if not network.edge_count:
        return 0.0 if network.node_count else math.nan
    current = np.sqrt(network.degrees / len(network.indices))
    previous, product = np.zeros((2, len(current)))
    alphas, betas, milestone = [], [0.0], 0.0
    for step in range(1, _MAX_STEPS + 1):
        progress.checkpoint()
        sum_over_neighbors(network, current, product)
        alpha, beta = _lanczos_step(product, current, previous, betas[-1])
        current, previous = previous, current
        alphas.append(alpha)
        betas.append(beta)
        if step % 4 and beta > _RESIDUAL:
            continue
        values, vectors = np.linalg.eigh(np.diag(alphas) + np.diag(betas[1:-1], -1))
        if abs(beta * vectors[-1, -1]) <= _RESIDUAL * values[-1]:
            break
        if step >= 16 and step.bit_count() == 1:
            if values[-1] - milestone <= _STALLED * milestone:
                break
            milestone = values[-1]
    return float(values[-1])


@kernel
def _lanczos_step(
    product: Floats, current: Floats, previous: Floats, beta: float
) -> tuple[float, float]:
    """Replace `previous` by the next unit vector, and return the new tridiagonal entries."""
    alpha = squares = 0.0
    for u in range(len(current)):
        alpha += product[u] * current[u]
    for u in range(len(current)):
        previous[u] = product[u] - alpha * current[u] - beta * previous[u]
        squares += previous[u] ** 2
    beta = math.sqrt(squares)
    for u in range(len(current)):
        previous[u] *= 1 / beta
    return alpha, beta
