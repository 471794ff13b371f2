"""S: how strongly hubs link to hubs, against the most that their degrees allow (Li et al. 2005)."""

import math

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures.degrees import degree_products
from kithnet.network import NetworkLike, as_network


def s_metric(network: NetworkLike) -> float:
    """S = s / s_max, from 0 to 1."""
    network = as_network(network)
    return degree_products(network) / s_max(network) if network.edge_count else math.nan


def s_max(network: NetworkLike) -> int:
    """A tight upper bound on s over simple networks with these degrees; connected ones if it is."""
    network = as_network(network)
    return s_max_of_counts(np.bincount(network.degrees), connected=not network.components.any())


def s_max_of_counts(counts: Ints, *, connected: bool) -> int:
    """`s_max` of a network that has `counts[k]` nodes of degree k."""
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    degrees = np.flatnonzero(counts[1:]) + 1
    if not len(degrees):
        return 0
    sizes = counts[degrees]
    low, high = np.triu_indices(len(degrees))
    room = np.where(low == high, sizes[low] * (sizes[low] - 1) // 2, sizes[low] * sizes[high])
    pairs = np.arange(len(low))
    uses = coo_array((np.ones(2 * len(low)), (np.r_[low, high], np.r_[pairs, pairs])))
    spare = np.cumsum(sizes * (degrees - 2))[:-1]
    cuts = np.flatnonzero((spare < 0) & connected)
    best = linprog(
        -degrees[low] * degrees[high],
        -1.0 * (low <= cuts[:, None]),
        -np.cumsum(sizes)[cuts],
        uses,
        sizes * degrees,
        np.column_stack((0 * room, room)),
    )
    return math.floor(-best.fun * (1 + 1e-12) + 1e-6)
