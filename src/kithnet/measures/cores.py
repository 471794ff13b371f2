"""Cores: what is left when the least connected nodes are removed, again and again."""

import numpy as np

from kithnet.arrays import Ints, Unsigned
from kithnet.network import NetworkLike, as_network
from kithnet.rows import arcs_of
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel
from kithnet.runtime.parallel import interruptible


def coreness(network: NetworkLike) -> Ints:
    """For each node, the largest k such that it lies in a part where all have k neighbours."""
    network = as_network(network)
    degrees: Ints = network.degrees.astype(np.int32)
    remaining = np.arange(network.node_count, dtype=np.uint32)
    queue = np.empty(network.node_count + 1, np.uint32)
    peel = interruptible(_peel, len(network.indices))
    peel(network.indptr, network.indices.view(np.uint32), degrees, remaining, queue)
    return degrees


def degeneracy(network: NetworkLike) -> int:
    """The largest coreness."""
    return int(coreness(network).max(initial=0))


@kernel
def _peel(
    indptr: Ints, indices: Unsigned, degrees: Ints, remaining: Unsigned, queue: Unsigned
) -> None:
    """Lower each degree to its coreness. Sums of flags stand in for unpredictable branches."""
    level, left = 0, len(remaining)
    while left:
        kept = head = tail = 0
        for u in remaining[:left]:
            queue[tail] = remaining[kept] = u
            tail += degrees[u] == level
            kept += degrees[u] > level
        alive = kept + tail
        while head < tail < alive:  # once all are queued, none has a degree left to lose
            u = queue[head]
            head += 1
            if head + 16 < tail:
                prefetch(indptr, queue[head + 16])
                prefetch(indices, indptr[queue[head + 8]])
            for arc in arcs_of(indptr, u):
                v = indices[arc]
                degree = degrees[v]
                degrees[v] = degree - (degree > level)
                queue[tail] = v
                tail += degree == level + 1
        level, left = level + 1, kept
