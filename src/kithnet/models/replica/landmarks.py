"""Distances to 64 landmark nodes: they tell the mean path length, and which edges shorten it."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from kithnet.arrays import Ints, Unsigned, Words
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.parallel import interruptible

_LANDMARKS = 64
_SEEN, _ARRIVING = range(2)
PLANES = 4


class Landmarks:
    """Searches a connected network, whose `neighbors` may change between surveys."""

    def __init__(self, indptr: Ints, neighbors: Ints) -> None:
        size = len(indptr) - 1
        self._rows = indptr, neighbors
        self.positions = np.zeros((size, PLANES), np.uint64)
        """Each node's distances, one bit a landmark in each plane, as a Johnson counter: two
        distances differ in as many planes as they differ in steps, up to `PLANES`."""

    def survey(self, order: Ints, rng: np.random.Generator) -> float:
        """Estimate the path length, from landmarks spread evenly along `order`."""
        size, count = len(order), min(len(order), _LANDMARKS)
        starts = np.arange(count + 1) * size // count
        landmarks = order[starts[:-1] + (rng.random(count) * np.diff(starts)).astype(np.int64)]
        to_all, among = self.search(landmarks)
        # Landmarks that happen to be remote are twice as much so from each other, which cancels.
        return 2 * to_all / (count * (size - 1)) - among / (count * (count - 1))

    def search(self, landmarks: Ints) -> tuple[int, int]:
        """Fill in `positions`. Sum the landmarks' distances to all nodes, and to each other."""
        size, search = len(self.positions), interruptible(_search, len(self._rows[1]))
        sets, front = np.zeros((size, 2), np.uint64), np.empty(size, np.uint64)
        queues = np.empty((2, size + 1), np.uint32)
        return search(*self._rows, landmarks, self.positions, sets, front, queues)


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
    indptr: Ints,
    neighbors: Ints,
    landmarks: Ints,
    positions: Words,
    sets: Words,
    front: Words,
    queues: Unsigned,
) -> tuple[int, int]:
    """Search breadth-first from all landmarks at once, with one bit for each."""
    size, queue, next_queue = len(sets), queues[0], queues[1]
    for u in range(size):
        for plane in range(PLANES):
            positions[u, plane] = 0
    for index, u in enumerate(landmarks):
        queue[index] = u
        sets[u, _SEEN] = front[u] = np.uint64(1) << np.uint64(index)
    waiting, distance, to_all, among = len(landmarks), 0, 0, 0
    while waiting:
        distance, found = distance + 1, 0
        for u in queue[:waiting]:
            wave = front[u]
            for arc in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                soon = min(int(np.int64(arc)) + 24, len(neighbors) - 1)
                prefetch(sets, 2 * np.int64(neighbors[soon]))
                v = neighbors[arc]
                before = sets[v, _ARRIVING]
                sets[v, _ARRIVING] = after = before | (wave & ~sets[v, _SEEN])
                next_queue[np.uint64(found)] = v
                found += (before == 0) & (after != 0)
        if found > size // 16:  # a wide front is quicker to walk in the order of memory
            found = 0
            for v in range(size):
                next_queue[np.uint64(found)] = v
                found += sets[v, _ARRIVING] != 0
        for u in landmarks:
            among += distance * _bit_count(sets[u, _ARRIVING])
        for index in range(found):
            queue[index] = v = next_queue[index]
            front[v], sets[v, _ARRIVING] = sets[v, _ARRIVING], 0
            sets[v, _SEEN] |= front[v]
            to_all += distance * _bit_count(front[v])
            for plane in range(PLANES):
                if (distance - plane - 1) % (2 * PLANES) < PLANES:
                    positions[v, plane] |= front[v]
        waiting = found
    return to_all, among


@intrinsic  # type: ignore[untyped-decorator]
def _bit_count(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, words: builder.ctpop(words[0])
