"""The groups between which a profile counts edges. None holds fewer than five people."""

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures import find_communities
from kithnet.network import Network

SMALLEST_GROUP = 5  # a count between smaller groups would come close to stating a real tie
_BANDS = 3


def communities(network: Network, seed: int) -> Ints:
    """Each node's community in a connected network."""
    # Modularity lumps more together the larger a network is, which a higher resolution undoes.
    resolution = max(min(network.node_count / 5000, network.edge_count / 12_000, 4), 1)
    community = find_communities(network, resolution=resolution, seed=seed, passes=2)
    while (small := np.bincount(community) < SMALLEST_GROUP).any() and len(small) > 1:
        ends = community[network.edges]
        ends = ends[ends[:, 0] != ends[:, 1]]
        neighbor = np.empty(len(small), np.int64)
        neighbor[ends] = ends[:, ::-1]
        joins = np.column_stack((np.flatnonzero(small), neighbor[small]))
        community = Network.from_edges(joins, nodes=len(small)).components[community]
    return community.astype(np.int64)


def stratify(network: Network, cores: Ints, triangles: Ints) -> Ints:
    """Each node's stratum: half an octave of degree, and a band of its neighbours' degrees.

    The innermost core stands apart, and so do the two sides of a bipartite network.
    """
    octave = (2 * np.log2(np.maximum(network.degrees, 0.5)) + 2.3).astype(np.int64)
    side = np.zeros_like(octave) if triangles.any() else _sides(network)
    outside = cores < cores.max()
    bins = ((side * 64 + 63 - octave) * 2 + outside) * _BANDS + _bands(network, octave)
    strata, stratum, held = [], 0, 0
    for size in np.bincount(bins).tolist():  # small bins join the next ones
        if held >= SMALLEST_GROUP and size:
            stratum, held = stratum + 1, 0
        strata.append(stratum)
        held += size
    last = stratum if held >= SMALLEST_GROUP else max(stratum - 1, 0)
    merged: Ints = np.minimum(strata, last)[bins]
    return merged


def _bands(network: Network, octave: Ints) -> Ints:
    """Split each octave evenly by the mean degree of the neighbours, from the rim to the centre."""
    degrees, sizes = network.degrees, np.bincount(octave)
    running = np.append(0, degrees[network.indices].cumsum())
    around = np.diff(running[network.indptr]) / np.maximum(degrees, 1)
    rank = np.empty(len(degrees), np.int64)
    rank[np.argsort(octave * (degrees.max() + 1.0) + around, kind="stable")] = np.arange(len(rank))
    bands = np.clip(sizes // (3 * SMALLEST_GROUP), 1, _BANDS)
    band: Ints = (rank - (sizes.cumsum() - sizes)[octave]) * bands[octave] // sizes[octave]
    return band


def _sides(network: Network) -> Ints:
    """0 or 1, so that every edge of a bipartite component joins a 0 and a 1; elsewhere 0."""
    size, edges = network.node_count, network.edges.astype(np.int64)
    crossed = np.concatenate((edges + np.array([0, size]), edges + np.array([size, 0])))
    double = Network.from_edges(crossed, nodes=2 * size).components
    return (double[:size] > double[size:]).astype(np.int64)
