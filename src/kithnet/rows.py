"""Kernels that build and walk compressed sparse rows: `indices[indptr[u]:indptr[u + 1]]`."""

import numpy as np

from kithnet.arrays import Flags, Ints, Unsigned
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.parallel import interruptible, map_tasks, run_tasks
from kithnet.union_find import root, unite

_BATCH = 1 << 19  # edges that one task places, or arcs that it sorts


@part
def arcs_of(indptr: Ints, node: int) -> range:
    """The positions in a node's row; unsigned, so that indexing needs no check for a minus."""
    return range(np.uint64(indptr[np.uint64(node)]), np.uint64(indptr[np.uint64(node + 1)]))


def build_rows(node_count: int, edges: Ints) -> tuple[Ints, Ints]:
    """Sorted rows of both directions of each valid int32 pair, without loops or repeats.

    Arcs go to buckets by the high bits of their source. The low bits and the target then fit in
    one 32-bit key, so each bucket sorts within the cache, in the array that becomes `indices`.
    """
    shift = 32 - max(node_count - 1, 1).bit_length()
    pairs = edges.view(np.uint32)
    pairs.flags.writeable = False  # one compiled signature, whatever the caller's array allows
    bucket_count = (node_count >> shift) + 1
    step = max(_BATCH, 16 * bucket_count)  # so that the chunks' counters take little memory
    chunks = [pairs[start : start + step] for start in range(0, len(pairs), step)]
    counts = np.zeros((len(chunks), bucket_count), np.int64)
    run_tasks(lambda c: _count_arcs(chunks[c], shift, counts[c]), range(len(chunks)))
    bounds = np.concatenate(([0], counts.sum(axis=0).cumsum()))
    cursors = bounds[:-1] + counts.cumsum(axis=0) - counts  # each chunk's own part of each bucket
    keys = np.empty(2 * len(pairs), np.uint32)
    run_tasks(lambda c: _place_arcs(chunks[c], shift, cursors[c], keys), range(len(chunks)))
    indptr, count = np.zeros(node_count + 1, np.int64), 0
    buckets = np.flatnonzero(np.diff(bounds))
    batches = np.array_split(buckets, len(keys) // _BATCH + 1)
    for batch in map_tasks(_sort_buckets, (keys, bounds), batches):
        count = _unpack_arcs(keys, bounds, batch, shift, indptr, count)
    _close_gaps(indptr)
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
def _close_gaps(indptr: Ints) -> None:
    """A node without arcs ends where the last one did."""
    end = 0
    for node in range(len(indptr)):
        indptr[node] = end = max(end, indptr[node])


def keep_rows(indptr: Ints, indices: Ints, keep: Flags) -> tuple[Ints, Ints]:
    """The rows of the nodes to `keep`, renumbered in their order, without arcs to the others."""
    numbers = np.cumsum(keep, dtype=np.int32) * keep - np.int32(1)
    new_indptr = np.zeros(np.count_nonzero(keep) + 1, np.int64)
    new_indices = np.empty(len(indices) + 1, np.int32)
    interruptible(_keep_arcs, len(indices))(indptr, indices, numbers, new_indptr, new_indices)
    return new_indptr, new_indices[: new_indptr[-1]].copy()


@kernel
def _keep_arcs(
    indptr: Ints, indices: Ints, numbers: Ints, new_indptr: Ints, new_indices: Ints
) -> None:
    count = 0
    for u in range(len(numbers)):
        if numbers[u] >= 0:
            for arc in arcs_of(indptr, u):
                new_indices[np.uint64(count)] = number = numbers[np.uint32(indices[arc])]
                count += number >= 0
            new_indptr[numbers[u] + 1] = count


@kernel
def list_edges(indptr: Ints, indices: Ints, edges: Ints) -> None:
    count = 0
    for u in range(len(indptr) - 1):
        for arc in arcs_of(indptr, u):
            if count < len(edges):  # writing always spares an unpredictable branch
                edges[count, 0], edges[count, 1] = u, indices[arc]
                count += u < indices[arc]


def label_components(indptr: Ints, indices: Ints) -> Ints:
    """Number the components in the order of their first nodes."""
    parents = np.full(len(indptr) - 1, -1, np.int32)
    component = parents.copy()
    interruptible(_unite_rows, len(indices))(indptr, indices, parents)
    _number_clusters(parents, component)
    return component


@kernel
def _unite_rows(indptr: Ints, indices: Ints, parents: Ints) -> None:
    for u in range(len(parents)):
        for arc in arcs_of(indptr, u):
            if indices[arc] < u:
                unite(parents, indices[arc], u)


@kernel
def _number_clusters(parents: Ints, component: Ints) -> None:
    count = 0
    for u in range(len(parents)):
        top = root(parents, u)
        if component[top] < 0:
            component[top] = count
            count += 1
        component[u] = component[top]
