"""The leading eigenvalue of the adjacency matrix."""

import math

import numpy as np

from kithnet.arrays import Floats
from kithnet.measures.neighbors import sum_over_neighbors
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel

_RESIDUAL = 3e-6  # the eigenvalue's own error is about the square of this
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
    (alphas, betas), milestone = np.zeros((2, _MAX_STEPS + 1)), 0.0
    for step in range(1, _MAX_STEPS + 1):
        progress.checkpoint()
        sum_over_neighbors(network, current, product)
        alphas[step - 1], betas[step] = _lanczos_step(product, current, previous, betas[step - 1])
        current, previous = previous, current
        value, last_entry = _leading_pair(alphas[:step], betas)
        if betas[step] * last_entry <= _RESIDUAL * value:
            break
        if step >= 16 and step.bit_count() == 1:
            if value - milestone <= _STALLED * milestone:
                break
            milestone = value
    return value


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


@kernel
def _leading_pair(alphas: Floats, betas: Floats) -> tuple[float, float]:
    """The tridiagonal matrix's largest eigenvalue, and the last entry of its unit eigenvector.

    By bisection: x is above all eigenvalues when every pivot of x - T is positive. LAPACK's
    threads would take a thousand times as long on a busy machine.
    """
    low, high, last_entry = 0.0, 0.0, 1.0
    for row in range(len(alphas)):
        high = max(high, 2 * (alphas[row] + betas[row] + betas[row + 1]))
    for _ in range(56):
        x, pivot, slope = (low + high) / 2, 1.0, 0.0
        for row in range(len(alphas)):
            slope = 1 + slope * (betas[row] / pivot) ** 2
            pivot = x - alphas[row] - betas[row] ** 2 / pivot
            if pivot <= 0:
                break
        if pivot <= 0:
            low = x
        else:
            high, last_entry = x, 1 / math.sqrt(slope)
    return low, last_entry
