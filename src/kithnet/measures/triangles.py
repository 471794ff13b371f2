"""Counting the triangles at each node."""

from functools import reduce
from operator import iadd

import numpy as np

from kithnet.arrays import Flags, Ints, Unsigned, Words
from kithnet.measures import bitsets
from kithnet.measures.spans import Spans, share_rows
from kithnet.network import Network, NetworkLike, as_network
from kithnet.rows import arcs_of
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel
from kithnet.runtime.parallel import interruptible

_DENSE = 1 / 128  # from this density on, a matrix of bits takes at most 32 bytes an edge
_AHEAD = 16


def node_triangles(network: NetworkLike) -> Ints:
    """The number of triangles at each node."""
    network = as_network(network)
    dense = network.mean_degree > _DENSE * max(network.node_count, bitsets.BITS)
    return _by_matrix(network) if dense else _by_lists(network)


def _by_lists(network: Network) -> Ints:
    """Point each edge at its end of higher degree, which keeps every node's list short."""
    size = network.node_count
    ranks, starts = np.empty(size, np.uint16), np.empty(size + 1, np.int64)
    above = np.zeros(network.edge_count + 2 * _AHEAD, np.uint32)
    orient = interruptible(_orient, len(network.indices))
    longest = orient(network.indptr, network.indices.view(np.uint32), ranks, starts, above)

    def count(spans: Spans) -> Ints:
        marked, counts = np.zeros(size, np.bool_), np.zeros(size, np.int64)
        common = np.empty(longest + 1, np.uint32)
        for first, stop in spans:
            _close_pairs(starts, above, first, stop, marked, common, counts)
        return counts

    return reduce(iadd, share_rows(count, starts, 40_000))


@kernel
def _orient(indptr: Ints, indices: Unsigned, ranks: Unsigned, starts: Ints, above: Unsigned) -> int:
    """Returns the length of the longest list."""
    for u in range(len(ranks)):
        ranks[u] = min(indptr[u + 1] - indptr[u], 0xFFFF)
    count = longest = starts[0] = 0
    for u in range(len(ranks)):
        rank = ranks[u]
        for arc in arcs_of(indptr, u):
            v = above[np.uint64(count)] = indices[arc]
            count += np.int64(ranks[v]) + (v > u) > rank
        starts[u + 1] = count
        longest = max(longest, count - starts[u])
    return longest


@kernel
def _close_pairs(
    starts: Ints,
    above: Unsigned,
    first: int,
    stop: int,
    marked: Flags,
    common: Unsigned,
    counts: Ints,
) -> None:
    """Find each triangle once, from its lowest node u and its middle node v."""
    for u in range(first, stop):
        if starts[u + 1] - starts[u] < 2:
            continue
        row = arcs_of(starts, u)
        for arc in row:
            marked[above[arc]] = True
            prefetch(starts, above[arc + np.uint64(2 * _AHEAD)])
            prefetch(above, starts[above[arc + np.uint64(_AHEAD)]])
        for arc in row:
            v, found = above[arc], np.uint64(0)
            for onward in arcs_of(starts, v):
                w = common[found] = above[onward]
                found += np.uint64(marked[w])
            if found:
                counts[u] += np.int64(found)
                counts[v] += np.int64(found)
                for place in range(found):
                    counts[common[place]] += 1
        for arc in row:
            marked[above[arc]] = False


def _by_matrix(network: Network) -> Ints:
    """Intersect the ends of each edge as rows of bits."""
    size, indices = network.node_count, network.indices.view(np.uint32)
    width = -(-size // bitsets.BITS)
    matrix = bitsets.allocate(size * width)
    matrix.fill(0)
    _set_bits(network.indptr, indices, matrix.reshape(size, -1))

    def count(spans: Spans) -> Ints:
        counts = np.zeros(size, np.int64)
        for first, stop in spans:
            _intersect_ends(network.indptr, indices, matrix, width, first, stop, counts)
        return counts

    return reduce(iadd, share_rows(count, network.indptr, 200_000)) // 2


@kernel
def _set_bits(indptr: Ints, indices: Unsigned, rows: Words) -> None:
    for u in range(len(rows)):
        for v in indices[indptr[u] : indptr[u + 1]]:
            rows[u, v >> 6] |= np.uint64(1) << np.uint64(v & 63)


@kernel
def _intersect_ends(
    indptr: Ints, indices: Unsigned, matrix: Words, width: int, first: int, stop: int, counts: Ints
) -> None:
    for u in range(first, stop):
        for v in indices[indptr[u] : indptr[u + 1]]:
            if v > u:
                break
            common = 0
            for block in range(width):
                of_u = bitsets.load(matrix, u * width + block)
                of_v = bitsets.load(matrix, v * width + block)
                common += bitsets.size(bitsets.intersection(of_u, of_v))
            counts[u] += common
            counts[v] += common
