"""Kernels that build and walk compressed sparse rows: `indices[indptr[u]:indptr[u + 1]]`."""

import numpy as np

from kithnet.arrays import Ints, Unsigned
from kithnet.runtime.compiling import kernel
from kithnet.runtime.parallel import map_tasks

_CHUNK = 1 << 22  # edges in one kernel call, so that Ctrl-C is heard
_BATCH = 1 << 19  # arcs that one task sorts, on average


def build_rows(node_count: int, edges: Ints) -> tuple[Ints, Ints]:
    """Sorted rows of both directions of each valid int32 pair, without loops or repeats.

    Arcs go to buckets by the high bits of their source. The low bits and the target then fit in
    one 32-bit key, so each bucket sorts within the cache, in the array that becomes `indices`.
    """
    shift = 32 - max(node_count - 1, 1).bit_length()
    pairs = edges.view(np.uint32)
    pairs.flags.writeable = False  # one compiled signature, whatever the caller's array allows
    chunks = [pairs[start : start + _CHUNK] for start in range(0, len(pairs), _CHUNK)]
    bounds = np.zeros((node_count >> shift) + 2, np.int64)
    for chunk in chunks:
        _count_arcs(chunk, shift, bounds[1:])
    np.cumsum(bounds, out=bounds)
    keys, cursors = np.empty(2 * len(pairs), np.uint32), bounds.copy()
    for chunk in chunks:
        _place_arcs(chunk, shift, cursors, keys)
    indptr, count = np.zeros(node_count + 1, np.int64), 0
    buckets = np.flatnonzero(np.diff(bounds))
    batches = np.array_split(buckets, len(keys) // _BATCH + 1)
    for batch in map_tasks(_sort_buckets, (keys, bounds), batches):
        count = _unpack_arcs(keys, bounds, batch, shift, indptr, count)
    np.maximum.accumulate(indptr, out=indptr)  # a node without arcs ends where the last one did
    indices = keys[:count].view(np.int32)
    return indptr, indices.copy() if count < 0.9 * len(keys) else indices


@kernel
def _count_arcs(pairs: Unsigned, shift: int, counts: Ints) -> None:
    for edge in range(len(pairs)):
        counts[pairs[edge, 0] >> shift] += 1
        counts[pairs[edge, 1] >> shift] += 1


@kernel
def _place_arcs(pairs: Unsigned, shift: int, cursors: Ints, keys: Unsigned) -> None:
    for edge in range(len(pairs)):
        for side in range(2):
            source, target = pairs[edge, side], pairs[edge, 1 - side]
            place = cursors[source >> shift]
            cursors[source >> shift] = place + 1
            keys[np.uint64(place)] = source << (32 - shift) | target  # the high bits fall off


def _sort_buckets(arcs: tuple[Unsigned, Ints], buckets: Ints) -> Ints:
    keys, bounds = arcs
    for start, stop in zip(bounds[buckets].tolist(), bounds[buckets + 1].tolist(), strict=True):
        keys[start:stop].sort()
    return buckets


@kernel
def _unpack_arcs(
    keys: Unsigned, bounds: Ints, buckets: Ints, shift: int, indptr: Ints, count: int
) -> int:
    """Append the targets in some sorted buckets to the `count` that stand first in `keys`."""
    for bucket in buckets:
        previous = np.int64(-1)
        for index in range(bounds[bucket], bounds[bucket + 1]):
            key = np.int64(keys[np.uint64(index)])
            source, target = bucket << shift | key >> (32 - shift), key & (0xFFFFFFFF >> shift)
            keys[np.uint64(count)] = target
            count += (key != previous) & (source != target)
            indptr[np.uint64(source + 1)] = count
            previous = key
    return count


@kernel
def list_edges(indptr: Ints, indices: Ints, edges: Ints) -> None:
    count = 0
    for u in range(len(indptr) - 1):
        for v in indices[indptr[u] : indptr[u + 1]]:
            if u < v:
                edges[count, 0], edges[count, 1] = u, v
                count += 1


@kernel
def label_components(indptr: Ints, indices: Ints, component: Ints) -> None:
    """Number the components in the order of their first nodes, by union-find."""
    parent = component  # every node points at a lower one, so the labels can replace the tree
    for u in range(len(parent)):
        parent[u] = root = u
        for v in indices[indptr[u] : indptr[u + 1]]:
            if v > u:
                break
            while parent[v] != v:
                parent[v] = parent[parent[v]]
                v = parent[v]
            parent[max(v, root)] = min(v, root)
            root = min(v, root)
    count = 0
    for u in range(len(parent)):
        if parent[u] == u:
            component[u] = count
            count += 1
        else:
            component[u] = component[parent[u]]
