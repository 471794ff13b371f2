"""Breadth-first search from many sources: 512 at once with a bit for each, or one at a time."""

from typing import NamedTuple

import numpy as np

from kithnet.arrays import Flags, Ints, Unsigned, Words
from kithnet.measures import bitsets
from kithnet.rows import arcs_of
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.parallel import interruptible

_WORK_A_CALL = 10_000_000
_PUSH_COST = 4  # of an arc that is written along, against one that is read along


class Batches(NamedTuple):
    """Batch b starts from `sources[first[b]:last[b]]` and covers nodes `low[b]` to `high[b]`."""

    sources: Ints
    weights: Ints  # how many sources each stands for; rising within a batch
    first: Ints
    last: Ints
    low: Ints
    high: Ints


class Distances(NamedTuple):
    at_node: Ints  # the sum of each node's distances to the sources
    pairs: Ints  # the number of pairs of a source and a node at each distance


class _Search(NamedTuple):
    indptr: Ints
    indices: Ints
    known: Words  # the sources that have reached each node
    arriving: Words  # the same, a step later
    missing: Ints  # how many sources have yet to reach each node
    frontier: Unsigned
    touched: Unsigned
    is_touched: Flags
    planes: Words  # the sources whose weight, less the batch's least, has each binary digit


def search_singly(
    indptr: Ints, indices: Ints, batches: Batches, advance: progress.Advance
) -> Distances:
    """Like `search_together`, for chains and lattices, where sources share too few steps."""
    size = len(indptr) - 1
    found = Distances(np.zeros(size, np.int64), np.zeros(size + 1, np.int64))
    visited_by, queue = np.full(size, -1, np.int32), np.empty(size + 1, np.uint32)
    for first, last, low, high in zip(*batches[2:], strict=True):
        step = _WORK_A_CALL // (indptr[high] - indptr[low]) + 1
        for start in range(first, last, step):
            stop = min(start + step, last)
            _walk(indptr, indices, batches, start, stop, visited_by, queue, found)
            advance((stop - start) / (last - first))
    return found


@kernel
def _walk(
    indptr: Ints,
    indices: Ints,
    batches: Batches,
    start: int,
    stop: int,
    visited_by: Ints,
    queue: Unsigned,
    found: Distances,
) -> None:
    for turn in range(start, stop):
        queue[0], weight = batches.sources[turn], batches.weights[turn]
        visited_by[queue[0]] = turn
        head, tail, distance = 0, 1, 0
        while head < tail:
            level = queue[head:tail]
            found.pairs[distance] += weight * len(level)
            for u in level:
                found.at_node[u] += weight * distance
                for arc in arcs_of(indptr, u):
                    v = indices[arc]
                    if visited_by[v] != turn:
                        visited_by[v], queue[tail] = turn, v
                        tail += 1
            head, distance = head + len(level), distance + 1


def search_together(
    indptr: Ints, indices: Ints, batches: Batches, advance: progress.Advance
) -> Distances:
    """Run the batches on rows in which each component's nodes are numbered consecutively."""
    size = len(indptr) - 1
    state = _Search(
        indptr,
        indices,
        bitsets.allocate(size),
        bitsets.allocate(size),
        np.empty(size, np.int16),
        np.empty(size + 1, np.uint32),
        np.empty(size + 1, np.uint32),
        np.zeros(size, np.bool_),
        bitsets.allocate(32),
    )
    found = Distances(np.zeros(size, np.int64), np.zeros(size + 1, np.int64))
    run, batch, distance, active = interruptible(_run, indptr[-1]), 0, 0, 0
    while batch < len(batches.first):
        before = batch
        batch, distance, active = run(state, batches, found, batch, distance, active)
        advance(batch - before)
    return found


@kernel
def _run(
    state: _Search, batches: Batches, found: Distances, batch: int, distance: int, active: int
) -> tuple[int, int, int]:
    """Search on for a bounded time, and return where to resume."""
    work = 0
    while batch < len(batches.first) and work < _WORK_A_CALL:
        first, last = batches.first[batch], batches.last[batch]
        low, high = batches.low[batch], batches.high[batch]
        least, digits = batches.weights[first], 0
        while (batches.weights[last - 1] - least) >> digits:
            digits += 1
        arcs = 0
        for u in state.frontier[:active]:
            arcs += state.indptr[u + 1] - state.indptr[u]
        if distance == 0:
            touched = _start(state, batches, first, last, low, high, digits)
        elif _PUSH_COST * arcs < state.indptr[high] - state.indptr[low]:
            touched = _push(state, active)
        else:
            touched = _pull(state, low, high, last - first)
        active = _settle(state, touched, least, digits, distance, found)
        work += arcs + touched
        batch, distance = (batch, distance + 1) if active else (batch + 1, 0)
    return batch, distance, active


@part
def _start(
    state: _Search, batches: Batches, first: int, last: int, low: int, high: int, digits: int
) -> int:
    for u in range(low, high):
        bitsets.store(state.known, u, bitsets.nothing())
        bitsets.store(state.arriving, u, bitsets.nothing())
        state.missing[u] = last - first
    for digit in range(digits):
        bitsets.store(state.planes, digit, bitsets.nothing())
    touched = 0
    for place in range(last - first):
        word, bit = place >> 6, np.uint64(1) << np.uint64(place & 63)
        source = batches.sources[first + place]
        state.arriving[source, word] |= bit
        touched = _touch(state, touched, source)
        for digit in range(digits):
            if (batches.weights[first + place] - batches.weights[first]) >> digit & 1:
                state.planes[digit, word] |= bit
    return touched


@part
def _touch(state: _Search, touched: int, node: int) -> int:
    state.touched[touched] = node
    touched += not state.is_touched[node]
    state.is_touched[node] = True
    return touched


@part
def _push(state: _Search, active: int) -> int:
    """A small frontier hands its sources to its neighbours."""
    touched = 0
    for u in state.frontier[:active]:
        sources = bitsets.load(state.known, u)
        for v in state.indices[state.indptr[u] : state.indptr[u + 1]]:
            both = bitsets.union(sources, bitsets.load(state.arriving, v))
            bitsets.store(state.arriving, v, both)
            touched = _touch(state, touched, v)
    return touched


@part
def _pull(state: _Search, low: int, high: int, source_count: int) -> int:
    """With a large frontier, each node that still lacks sources asks its neighbours."""
    touched = 0
    for u in range(low, high):
        state.touched[touched] = u
        touched += state.missing[u] > 0
    for u in state.touched[:touched]:
        sources = bitsets.load(state.known, u)
        arc, end = state.indptr[u], state.indptr[u + 1]
        while arc < end:
            for place in range(np.uint64(arc), np.uint64(min(arc + 32, end))):
                sources = bitsets.union(sources, bitsets.load(state.known, state.indices[place]))
            arc += 32
            if arc < end and bitsets.size(sources) == source_count:
                break
        bitsets.store(state.arriving, u, sources)
    return touched


@part
def _settle(
    state: _Search, touched: int, least: int, digits: int, distance: int, found: Distances
) -> int:
    """Count the sources that have just arrived; the nodes that got any are the new frontier."""
    active = pairs = 0
    for u in state.touched[:touched]:
        sources = bitsets.load(state.arriving, u)
        new = bitsets.difference(sources, bitsets.load(state.known, u))
        bitsets.store(state.known, u, sources)
        count = bitsets.size(new)
        weight = least * count
        for digit in range(digits):
            plane = bitsets.load(state.planes, digit)
            weight += bitsets.size(bitsets.intersection(new, plane)) << digit
        found.at_node[u] += distance * weight
        pairs += weight
        state.missing[u] -= count
        state.is_touched[u] = False
        state.frontier[active] = u
        active += count > 0
    found.pairs[distance] += pairs
    return active
