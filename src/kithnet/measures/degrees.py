"""Measures of the degrees, and of which degrees are linked."""

import math

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures.curve import Curve, mean_by_degree, shares
from kithnet.network import Network, NetworkLike, as_network
from kithnet.runtime.compiling import kernel


def leaf_share(network: NetworkLike) -> float:
    """O: the share of nodes with exactly one neighbour."""
    degrees = as_network(network).degrees
    return int(np.count_nonzero(degrees == 1)) / len(degrees) if len(degrees) else math.nan


def tail_index(network: NetworkLike) -> float:
    """Gamma: minus the least-squares slope of log count against log degree.

    It is a biased estimate of a power law's exponent; `power_law` gives the unbiased one.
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
    both = [as_network(network).degrees for network in (first, second)]
    if not all(map(len, both)):
        return math.nan
    length = max(degrees.max() for degrees in both) + 1
    a, b = (np.bincount(degrees, minlength=length).cumsum() / len(degrees) for degrees in both)
    return float(np.abs(a - b).max())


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
    counts, neighbors = np.zeros((2, network.degrees.max(initial=0) + 1), np.int64)
    _tally_by_degree(network.degrees, _neighbor_degrees(network), counts, neighbors)
    occurring = np.flatnonzero(counts)
    degree = occurring.astype(object)
    ends = degree * counts[occurring]
    return sum(ends), sum(ends * degree), sum(ends * degree**2), sum(degree * neighbors[occurring])


def _neighbor_degrees(network: Network) -> Ints:
    totals = np.empty(network.node_count, np.int64)
    degrees = network.degrees.astype(np.int32)  # half the memory to jump around in
    _sum_over_neighbors(network.indptr, network.indices, degrees, totals)
    return totals


@kernel
def _sum_over_neighbors(indptr: Ints, indices: Ints, values: Ints, totals: Ints) -> None:
    for u in range(len(totals)):
        total = 0
        for v in indices[indptr[u] : indptr[u + 1]]:
            total += values[v]
        totals[u] = total


@kernel
def _tally_by_degree(degrees: Ints, values: Ints, counts: Ints, totals: Ints) -> None:
    for u in range(len(degrees)):
        counts[degrees[u]] += 1
        totals[degrees[u]] += values[u]
