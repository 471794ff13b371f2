"""Distances to 64 landmark nodes: they tell the mean path length, and which edges shorten it."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from kithnet.arrays import Ints, Unsigned, Words
from kithnet.runtime.compiling import kernel, part

_LANDMARKS = 64
PLANES = 4


class Landmarks:
    """Searches a connected network, whose `neighbors` may change between surveys."""

    def __init__(self, indptr: Ints, neighbors: Ints) -> None:
        size = len(indptr) - 1
        self._rows = indptr, neighbors
        self._sets = np.zeros((3, size), np.uint64)
        self._queues = np.empty((2, size + 1), np.uint32)
        self.positions = np.zeros((size, PLANES), np.uint64)
        """Each node's distances, one bit a landmark in each plane, as a Johnson counter: two
        distances differ in as many planes as they differ in steps, up to `PLANES`."""

    def survey(self, order: Ints, rng: np.random.Generator) -> float:
        """Estimate the path length, from landmarks spread evenly along `order`."""
        size, count = len(order), min(len(order), _LANDMARKS)
        starts = np.arange(count + 1) * size // count
        landmarks = order[starts[:-1] + (rng.random(count) * np.diff(starts)).astype(np.int64)]
        to_all, among = _search(*self._rows, landmarks, self.positions, self._sets, self._queues)
        # Landmarks that happen to be remote are twice as much so from each other, which cancels.
        return 2 * to_all / (count * (size - 1)) - among / (count * (count - 1))


@part
def shortcut(positions: Words, u: int, v: int) -> float:
    """How much an edge shortens paths: the steps by which its ends' distances differ."""
    steps, differing = 0, np.uint64(0)
    for plane in range(PLANES):
        bits = positions[u, plane] ^ positions[v, plane]
        steps += _bit_count(bits)
        differing |= bits
    beyond_first: float = steps - 0.7 * _bit_count(differing)  # an existing edge spans one step
    return beyond_first


@kernel
def _search(
    indptr: Ints, neighbors: Ints, landmarks: Ints, positions: Words, sets: Words, queues: Unsigned
) -> tuple[int, int]:
    """Search from all landmarks at once. Sum their distances to all nodes, and to each other."""
    seen, front, arriving, queue, next_queue = sets[0], sets[1], sets[2], queues[0], queues[1]
    for u in range(len(seen)):
        seen[u] = 0
        for plane in range(PLANES):
            positions[u, plane] = 0
    for index, u in enumerate(landmarks):
        queue[index] = u
        seen[u] = front[u] = np.uint64(1) << np.uint64(index)
    waiting, distance, to_all, among = len(landmarks), 0, 0, 0
    while waiting:
        distance, found = distance + 1, 0
        for u in queue[:waiting]:
            wave = front[u]
            for arc in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                v = neighbors[arc]
                before = arriving[v]
                arriving[v] = after = before | (wave & ~seen[v])
                next_queue[np.uint64(found)] = v
                found += (before == 0) & (after != 0)
        for u in landmarks:
            among += distance * _bit_count(arriving[u])
        for index in range(found):
            queue[index] = v = next_queue[index]
            front[v], arriving[v] = arriving[v], 0
            seen[v] |= front[v]
            to_all += distance * _bit_count(front[v])
            for plane in range(PLANES):
                if (distance - plane - 1) % (2 * PLANES) < PLANES:
                    positions[v, plane] |= front[v]
        waiting = found
    return to_all, among


@intrinsic  # type: ignore[untyped-decorator]
def _bit_count(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, words: builder.ctpop(words[0])
