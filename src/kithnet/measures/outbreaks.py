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


def outbreak_sizes(
    network: NetworkLike, transmissibilities: Iterable[float], *, seed: int = 0
) -> Floats:
    """The mean share of nodes that an epidemic from one random node reaches, at each chance.

    Each edge passes the infection on with that chance, as in discrete-time SIR. One sweep that
    adds edges in random order serves all chances.
    """
    network = as_network(network)
    chances = np.array([check_probability("transmissibility", t) for t in transmissibilities])
    rng = stream(check_count("seed", seed))
    if not network.node_count or not len(chances):
        return np.full(len(chances), np.nan)
    rising, position = np.unique(chances, return_inverse=True)
    edges = network.edges.view(np.int64).ravel().copy()
    parents = np.empty(network.node_count, np.int32)
    most = min(max(_EDGE_BUDGET // (len(edges) + len(parents)), 4), 4000)
    sizes = np.empty((0, len(rising)))
    while len(sizes) < most:
        progress.checkpoint()
        sweeps = min(max(len(sizes), most // 8, 4), most - len(sizes))
        added = rng.multinomial(len(edges), np.diff(rising, prepend=0, append=1), sweeps)
        more = np.empty((sweeps, len(rising)))
        _sweep(edges, added, parents, rng, more)
        sizes = np.concatenate((sizes, more))
        if sizes.var(axis=0, ddof=1).max() / len(sizes) < _STANDARD_ERROR**2:
            break
    means: Floats = sizes.mean(axis=0)[position]
    return means


@kernel
def _sweep(
    edges: Ints, added: Ints, parents: Ints, rng: np.random.Generator, sizes: Floats
) -> None:
    for sweep in range(len(sizes)):
        for u in range(len(parents)):
            parents[u] = -1  # a root holds minus its cluster's size
        pairs, used = len(parents), 0
        for stage in range(sizes.shape[1]):
            for _ in range(added[sweep, stage]):
                pick = used + below(rng, len(edges) - used)
                edge = edges[pick]
                edges[pick], edges[used] = edges[used], edge
                used += 1
                a, b = _root(parents, edge >> 32), _root(parents, edge & 0xFFFFFFFF)
                if a != b:
                    if parents[a] > parents[b]:
                        a, b = b, a
                    pairs += 2 * parents[a] * parents[b]
                    parents[a] += parents[b]
                    parents[b] = a
            sizes[sweep, stage] = pairs / len(parents) ** 2


@part
def _root(parents: Ints, node: int) -> int:
    root = node
    while parents[root] >= 0:
        root = parents[root]
    if root != node:
        parents[node] = root
    return root
