"""Measures of the degrees, and of which degrees are linked."""

import math

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures.curve import Curve, ks_distance, mean_by_degree, shares
from kithnet.measures.neighbors import sum_over_neighbors
from kithnet.network import Network, NetworkLike, as_network
from kithnet.runtime.compiling import kernel


def leaf_share(network: NetworkLike) -> float:
    """O: the share of nodes with exactly one neighbour."""
    degrees = as_network(network).degrees
    return int(np.count_nonzero(degrees == 1)) / len(degrees) if len(degrees) else math.nan


def tail_index(network: NetworkLike) -> float:
    """Gamma: minus the least-squares slope of log count against log degree.

    It is a biased estimate of a power law's exponent; `power_law` gives the likeliest one.
    """
    return tail_index_of_counts(np.bincount(as_network(network).degrees))


def tail_index_of_counts(counts: Ints) -> float:
    """The tail index of a network that has `counts[k]` nodes of degree k."""
    occurring = np.flatnonzero(counts[1:]) + 1
    if len(occurring) < 2:
        return math.nan
    x, y = np.log(occurring), np.log(counts[occurring])
    x -= x.mean()
    return float(x @ (y[0] - y) / (x @ x)) + 0.0  # never minus zero


def degree_distribution(network: NetworkLike) -> Curve:
    """The share of nodes at each degree that occurs, zero included."""
    return shares(np.bincount(as_network(network).degrees))


def degree_distance(first: NetworkLike, second: NetworkLike) -> float:
    """The Kolmogorov-Smirnov distance between two networks' degrees: 0 if alike, at most 1."""
    return ks_distance(degree_distribution(first), degree_distribution(second))


def neighbor_degree_by_degree(network: NetworkLike) -> Curve:
    """The mean degree of the neighbours of the nodes of each positive degree."""
    network = as_network(network)
    degrees, totals = mean_by_degree(network.degrees, _neighbor_degrees(network), lowest=1)
    return Curve(degrees, totals / degrees)


def degree_products(network: NetworkLike) -> int:
    """s: the sum over edges of the product of their ends' degrees."""
    return _moments(as_network(network))[3] // 2


def assortativity(network: NetworkLike) -> float:
    """The correlation between the degrees at the two ends of an edge (Newman 2002)."""
    ends, squares, cubes, products = _moments(as_network(network))
    variance = cubes * ends - squares**2
    return (products * ends - squares**2) / variance if variance else math.nan


def _moments(network: Network) -> tuple[int, int, int, int]:
    """Over the ends of edges: their count, and the sums of degree, its square, and the product.

    Python's integers keep them exact, so that nearly regular networks lose no digit.
    """
    squares, high, low, products = _sum_powers(network.degrees, _neighbor_degrees(network))
    return len(network.indices), squares, (high << 31) + low, products


def _neighbor_degrees(network: Network) -> Ints:
    totals = np.empty(network.node_count, np.int64)
    sum_over_neighbors(network, network.degrees.astype(np.int32), totals)  # half the cache
    return totals


@kernel
def _sum_powers(degrees: Ints, neighbor_degrees: Ints) -> tuple[int, int, int, int]:
    """The sum of cubes can pass 64 bits, so it comes as a high and a low part."""
    squares = high = low = products = 0
    for u in range(len(degrees)):
        square = degrees[u] * degrees[u]
        squares += square
        high += (square >> 31) * degrees[u]
        low += (square & (2**31 - 1)) * degrees[u]
        products += degrees[u] * neighbor_degrees[u]
    return squares, high, low, products
