"""How far an epidemic gets, by bond percolation (Newman and Ziff 2000)."""

from collections.abc import Iterable

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.checks import check_count, check_probability
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.streams import below, stream

_STANDARD_ERROR = 0.001
_EDGE_BUDGET = 20_000_000
_MOST_SWEEPS = 4000


def outbreak_sizes(
    network: NetworkLike, transmissibilities: Iterable[float], *, seed: int = 0
) -> Floats:
    """The mean share of nodes that an epidemic from one random node reaches, at each chance.

    Each edge passes the infection on with that chance, as in discrete-time SIR.
    """
    network = as_network(network)
    chances = np.array([check_probability("transmissibility", t) for t in transmissibilities])
    rng = stream(check_count("seed", seed))
    if not network.node_count or not len(chances):
        return np.full(len(chances), np.nan)
    rising, position = np.unique(chances, return_inverse=True)
    percolation = Percolation(network.node_count, network.edges, rng)
    return percolation.mean_outbreaks(rising, _STANDARD_ERROR)[position]


class Percolation:
    """Sweeps that add a network's edges in random order, so that one serves every chance."""

    def __init__(self, node_count: int, edges: Ints, rng: np.random.Generator) -> None:
        self._edges = edges.view(np.int64).ravel().copy()
        self._parents = np.empty(node_count, np.int32)
        self._rng = rng
        self._affordable = _EDGE_BUDGET // (len(edges) + node_count)

    def mean_outbreaks(self, rising: Floats, standard_error: float) -> Floats:
        """Sweep until the mean at each of the `rising` chances is known this well."""
        most = min(max(self._affordable, 4), _MOST_SWEEPS)
        sizes = self._sweeps(rising, max(min(round(0.04 / standard_error), most // 8), 4))
        while len(sizes) < most:
            needed = sizes.var(axis=0, ddof=1).max() / standard_error**2
            if needed <= len(sizes):
                break
            more = min(int(needed) + 4, 4 * len(sizes), most) - len(sizes)
            sizes = np.concatenate((sizes, self._sweeps(rising, more)))
        means: Floats = sizes.mean(axis=0)
        return means

    def cluster_shares(self, chance: float, shares: Floats) -> None:
        """Fill in the share of all nodes that is in each node's cluster, for one random draw."""
        self._sweeps(np.array([chance]), 1)
        _fill_shares(self._parents, shares)

    def _sweeps(self, rising: Floats, count: int) -> Floats:
        added = self._rng.multinomial(len(self._edges), np.diff([0, *rising, 1]), count)
        sizes = np.empty((count, len(rising)))
        step = max(self._affordable, 1)
        for start in range(0, count, step):
            progress.checkpoint()
            batch = slice(start, start + step)
            _sweep(self._edges, added[batch], self._parents, self._rng, sizes[batch])
        return sizes


@kernel
def _sweep(
    edges: Ints, added: Ints, parents: Ints, rng: np.random.Generator, sizes: Floats
) -> None:
    for sweep in range(len(sizes)):
        for u in range(len(parents)):
            parents[u] = -1
        pairs, used = len(parents), 0
        for stage in range(sizes.shape[1]):
            for _ in range(added[sweep, stage]):
                pick = used + below(rng, len(edges) - used)
                edge = edges[pick]
                edges[pick], edges[used] = edges[used], edge
                used += 1
                pairs += 2 * unite(parents, edge >> 32, edge & 0xFFFFFFFF)
            sizes[sweep, stage] = pairs / len(parents) ** 2


@kernel
def _fill_shares(parents: Ints, shares: Floats) -> None:
    for u in range(len(parents)):
        shares[u] = -parents[root(parents, u)] / len(parents)


@part
def root(parents: Ints, node: int) -> int:
    """The node that stands for a cluster. Its own entry is minus the cluster's size."""
    top = node
    while parents[top] >= 0:
        top = parents[top]
    if top != node:
        parents[node] = top
    return top


@part
def unite(parents: Ints, u: int, v: int) -> int:
    """Merge two nodes' clusters, and count the pairs of nodes that this connects."""
    a, b = root(parents, u), root(parents, v)
    if a == b:
        return 0
    if parents[a] > parents[b]:
        a, b = b, a
    pairs: int = parents[a] * parents[b]
    parents[a] += parents[b]
    parents[b] = a
    return pairs
