"""Clustering coefficients: how often two neighbours of a node are linked."""

import math
from typing import NamedTuple

from kithnet.arrays import Ints
from kithnet.measures.curve import Curve, mean_by_degree
from kithnet.measures.triangles import node_triangles
from kithnet.network import NetworkLike, as_network
from kithnet.runtime.compiling import kernel


class Cohesion(NamedTuple):
    """The measures that share one count of a network's triangles."""

    triangles: int
    clustering: float
    condensed_clustering: float
    transitivity: float


def clustering(network: NetworkLike) -> float:
    """C: the mean share of a node's pairs of neighbours that are linked; 0 below degree 2."""
    return cohesion(network).clustering


def condensed_clustering(network: NetworkLike) -> float:
    """C': the mean of the same share over the nodes of degree 2 or more."""
    return cohesion(network).condensed_clustering


def transitivity(network: NetworkLike) -> float:
    """The share of all paths of two edges whose ends are linked."""
    return cohesion(network).transitivity


def clustering_by_degree(network: NetworkLike) -> Curve:
    """The mean local clustering of the nodes of each degree from 2 up."""
    network = as_network(network)
    degrees, triangles = mean_by_degree(network.degrees, node_triangles(network), lowest=2)
    return Curve(degrees, triangles / (degrees * (degrees - 1) // 2))


def cohesion(network: NetworkLike) -> Cohesion:
    network = as_network(network)
    closed, pairs, shares, eligible = _sum_up(network.degrees, node_triangles(network))
    return Cohesion(
        closed // 3,
        _ratio(shares, network.node_count),
        _ratio(shares, eligible),
        _ratio(closed, pairs),
    )


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


@kernel
def _sum_up(degrees: Ints, triangles: Ints) -> tuple[int, int, float, int]:
    closed, pairs, shares, eligible = 0, 0, 0.0, 0
    for u in range(len(degrees)):
        own_pairs = degrees[u] * (degrees[u] - 1) >> 1
        closed += triangles[u]
        pairs += own_pairs
        shares += triangles[u] / max(own_pairs, 1)
        eligible += own_pairs > 0
    return closed, pairs, shares, eligible
