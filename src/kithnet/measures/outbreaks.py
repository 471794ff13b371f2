"""How far an epidemic gets, by bond percolation (Newman and Ziff 2000)."""

from collections.abc import Iterable

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.checks import check_count, check_probability
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel
from kithnet.runtime.streams import below, stream
from kithnet.union_find import root, unite

_STANDARD_ERROR = 0.001
_EDGE_BUDGET = 20_000_000
_MOST_SWEEPS = 4000
_EDGES_A_CALL = 2_000_000
_AHEAD = 16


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
        self.spread = 0.0
        """The largest standard deviation between the sweeps of the last `mean_outbreaks`."""

    def mean_outbreaks(self, rising: Floats, standard_error: float) -> Floats:
        """Sweep until the mean at each of the `rising` chances is known this well."""
        work = len(self._edges) * rising[-1] + len(self._parents)
        most = min(max(int(_EDGE_BUDGET / work), 4), _MOST_SWEEPS)
        sizes = self._sweeps(rising, max(min(round(0.04 / standard_error), most // 8), 4))
        while len(sizes) < most:
            # A few sweeps can all fall on one side of a rare bridge, and so seem to agree.
            doubt = 1 + 30 / len(sizes)
            needed = doubt * sizes.var(axis=0, ddof=1).max() / standard_error**2
            if needed <= len(sizes):
                break
            more = min(int(needed) + 4, 4 * len(sizes), most) - len(sizes)
            sizes = np.concatenate((sizes, self._sweeps(rising, more)))
        self.spread = float(sizes.std(axis=0).max())
        means: Floats = sizes.mean(axis=0)
        return means

    def cluster_shares(self, chance: float, shares: Floats) -> None:
        """Fill in the share of all nodes that is in each node's cluster, for one random draw."""
        self._sweeps(np.array([chance]), 1)
        _fill_shares(self._parents, shares)

    def _sweeps(self, rising: Floats, count: int) -> Floats:
        added = self._rng.multinomial(len(self._edges), np.diff([0, *rising, 1]), count)
        stops = added[:, :-1].cumsum(axis=1)
        sizes, place = np.empty(stops.shape), (0, 0, 0, 0)
        while place[0] < count:
            progress.checkpoint()
            place = _sweep(self._edges, stops, self._parents, self._rng, sizes, place)
        return sizes


@kernel
def _sweep(
    edges: Ints,
    stops: Ints,
    parents: Ints,
    rng: np.random.Generator,
    sizes: Floats,
    place: tuple[int, int, int, int],
) -> tuple[int, int, int, int]:
    """Fill in `sizes`, at each count of edges in `stops`, for a while. Returns where to resume."""
    sweep, stage, used, pairs = place
    work = 0
    while sweep < len(sizes) and work < _EDGES_A_CALL:
        if stage == used == 0:
            for u in range(len(parents)):
                parents[u] = -1
            pairs, work = len(parents), work + len(parents)
        stop = min(stops[sweep, stage], used + _EDGES_A_CALL)
        for turn in range(used, stop):
            pick = turn + below(rng, len(edges) - turn)
            edges[pick], edges[turn] = edges[turn], edges[pick]
        for turn in range(used, stop):
            later = edges[min(turn + _AHEAD, stop - 1)]
            prefetch(parents, later >> 32)
            prefetch(parents, later & 0xFFFFFFFF)
            pairs += 2 * unite(parents, edges[turn] >> 32, edges[turn] & 0xFFFFFFFF)
        used, work = stop, work + stop - used
        if used == stops[sweep, stage]:
            sizes[sweep, stage] = pairs / len(parents) ** 2
            stage += 1
        if stage == sizes.shape[1]:
            sweep, stage, used = sweep + 1, 0, 0
    return sweep, stage, used, pairs


@kernel
def _fill_shares(parents: Ints, shares: Floats) -> None:
    for u in range(len(parents)):
        shares[u] = -parents[root(parents, u)] / len(parents)
