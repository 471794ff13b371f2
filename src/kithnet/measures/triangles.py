"""Triangles, and the clustering coefficients that follow from them."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.measures.curve import Curve, mean_by_degree
from kithnet.network import Network, NetworkLike, as_network
from kithnet.runtime.compiling import kernel


def clustering(network: NetworkLike) -> float:
    """C: the mean share of a node's pairs of neighbours that are linked; 0 below degree 2."""
    return Triangles(as_network(network)).clustering


def condensed_clustering(network: NetworkLike) -> float:
    """C': the mean of the same share over the nodes of degree 2 or more."""
    return Triangles(as_network(network)).condensed_clustering


def transitivity(network: NetworkLike) -> float:
    """The share of all paths of two edges whose ends are linked."""
    return Triangles(as_network(network)).transitivity


def clustering_by_degree(network: NetworkLike) -> Curve:
    """The mean local clustering of the nodes of each degree from 2 up."""
    network = as_network(network)
    return mean_by_degree(network.degrees, Triangles(network).local_clustering, lowest=2)


@dataclass
class Triangles:
    """The measures that share one count of a network's triangles."""

    network: Network

    @cached_property
    def at_nodes(self) -> Ints:
        return node_triangles(self.network)

    @cached_property
    def neighbor_pairs(self) -> Ints:
        return self.network.degrees * (self.network.degrees - 1) >> 1

    @cached_property
    def local_clustering(self) -> Floats:
        return self.at_nodes / np.maximum(self.neighbor_pairs, 1)

    @property
    def count(self) -> int:
        return int(self.at_nodes.sum()) // 3

    @property
    def clustering(self) -> float:
        return _ratio(self.local_clustering.sum(), self.network.node_count)

    @property
    def condensed_clustering(self) -> float:
        return _ratio(self.local_clustering.sum(), np.count_nonzero(self.neighbor_pairs))

    @property
    def transitivity(self) -> float:
        return _ratio(3 * self.count, self.neighbor_pairs.sum())


def _ratio(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


def node_triangles(network: NetworkLike) -> Ints:
    """The number of triangles at each node."""
    network = as_network(network)
    size = network.node_count
    starts, above = np.zeros(size + 1, np.int64), np.empty(network.edge_count + 1, np.uint32)
    _orient(network.indptr, network.indices.view(np.uint32), network.degrees, starts, above)
    counts = np.zeros(size, np.int64)
    _count(starts, above, np.zeros(size, np.int32), counts)
    return counts


@kernel
def _orient(indptr: Ints, indices: Ints, degrees: Ints, starts: Ints, above: Ints) -> None:
    count = 0
    for u in range(len(degrees)):
        for v in indices[indptr[u] : indptr[u + 1]]:
            above[count] = v
            count += degrees[v] + (v > u) > degrees[u]
        starts[u + 1] = count


@kernel
def _count(starts: Ints, above: Ints, marks: Ints, counts: Ints) -> None:
    for u in range(len(counts)):
        row = above[starts[u] : starts[u + 1]]
        for v in row:
            marks[v] = 1
        for v in row:
            closed = 0
            for w in above[starts[v] : starts[v + 1]]:
                hit = marks[w] > 0
                marks[w] += hit
                closed += hit
            marks[v] += closed
            counts[u] += closed
        for v in row:
            counts[v] += marks[v] - 1
            marks[v] = 0
