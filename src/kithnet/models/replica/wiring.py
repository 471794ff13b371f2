"""A network whose edges can be swapped while every node keeps its degree.

Each node owns a run of *stubs*: first those for ties inside its community, then the outer ones.
An edge is two stubs that are each other's twin. Numbers are unsigned, which spares the kernels
a test for negative indices.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Ints, Words
from kithnet.models.replica.blueprint import Nodes
from kithnet.runtime.cache_lines import empty_lines
from kithnet.runtime.compiling import part
from kithnet.runtime.streams import below

FREE = np.uint32(2**32 - 1)
_ROW_SHARE = 512  # a node that knows one in so many gets a row of bits: memory stays linear

# All that a swap needs of a node, in one place in memory.
NODE = np.dtype(
    [
        ("first", "u4"),  # stub
        ("outer", "u4"),  # the first stub that leaves the community
        ("end", "u4"),
        ("row", "u4"),  # where its bits start, or 0 if it has none
        ("community", "u4"),
        ("stratum", "u4"),
        ("wedge", "f4"),  # what one triangle adds to its local clustering
        ("core", "i4"),
        ("support", "i4"),  # neighbours of at least its own coreness
        ("rank", "u4"),  # its place in a search of the network
        ("parents", "i4"),  # neighbours of lower rank
        ("turn", "u4"),  # in the order in which a core that is too deep should unravel, or 0
        ("later", "i4"),  # neighbours with a later turn
        ("padding", "u4", 3),  # to one cache line
    ]
)


class Wiring(NamedTuple):
    nodes: NDArray[Any]
    owners: Ints
    """The node at each stub."""
    neighbors: Ints
    """The node at each stub's other end, or FREE."""
    twins: Ints
    bits: Words
    """Rows with a bit for each neighbour. The first row is borrowed by nodes that have none."""
    community_stubs: Ints
    """Where each community's stubs start, and where the last ones end."""
    community_nodes: Ints
    """The same for nodes, which tells a node's community without a look at its record."""
    degree_limit: int = 2**32
    """The most that the degrees at the two ends of a new edge may add up to."""

    @property
    def indptr(self) -> Ints:
        return np.append(0, self.nodes["end"].astype(np.int64))

    @property
    def edges(self) -> Ints:
        stubs = np.flatnonzero(self.owners < self.neighbors)
        return np.column_stack((self.owners[stubs], self.neighbors[stubs])).view(np.int32)


def unwired(nodes: Nodes) -> Wiring:
    size, ends = len(nodes.degree), nodes.degree.cumsum()
    words, has_row = size // 64 + 1, nodes.degree * _ROW_SHARE >= size
    bounds = np.append(0, np.bincount(nodes.community).cumsum())
    records = empty_lines(size, NODE)
    records.view(np.uint8).fill(0)
    records["first"], records["end"] = ends - nodes.degree, ends
    records["outer"] = records["first"] + nodes.inner
    records["row"] = has_row.cumsum() * has_row * words
    records["community"], records["stratum"] = nodes.community, nodes.stratum
    records["wedge"], records["core"] = 1 / np.maximum(nodes.wedges, 1), nodes.core
    return Wiring(
        records,
        np.repeat(np.arange(size, dtype=np.uint32), nodes.degree),
        np.full(ends[-1], FREE),
        np.zeros(ends[-1], np.uint32),
        np.zeros((np.count_nonzero(has_row) + 1) * words, np.uint64),
        np.append(0, ends)[bounds],
        bounds,
    )


@part
def signed(number: Any) -> int:
    """Numba turns a mix of signed and unsigned 64-bit numbers into floats."""
    return int(np.int64(number))


@part
def degree(wiring: Wiring, u: int) -> int:
    return signed(wiring.nodes[u].end) - signed(wiring.nodes[u].first)


@part
def is_inner(wiring: Wiring, stub: int) -> bool:
    return bool(stub < wiring.nodes[wiring.owners[np.uint64(stub)]].outer)


@part
def stub_nearby(wiring: Wiring, stub: int, rng: np.random.Generator) -> int:
    """A random stub of the same community."""
    community = wiring.nodes[wiring.owners[stub]].community
    first, end = wiring.community_stubs[community], wiring.community_stubs[community + 1]
    return signed(first + below(rng, end - first))


@part
def can_join(wiring: Wiring, u: int, v: int) -> bool:
    """Whether an edge between these nodes would be no loop, no repeat and within the limit."""
    if degree(wiring, u) + degree(wiring, v) > wiring.degree_limit:
        return False
    if degree(wiring, u) > degree(wiring, v):
        u, v = v, u
    if wiring.nodes[v].row:
        return u != v and not _bit(wiring, wiring.nodes[v].row, u)
    linked = u == v
    for stub in range(wiring.nodes[u].first, wiring.nodes[u].end):
        linked |= wiring.neighbors[stub] == v
    return not linked


@part
def join(wiring: Wiring, stub: int, other: int) -> None:
    _point(wiring, stub, other)
    _point(wiring, other, stub)


@part
def swap(wiring: Wiring, stub: int, other: int) -> None:
    """Let two stubs trade their twins."""
    twin, other_twin = wiring.twins[stub], wiring.twins[other]
    join(wiring, stub, other_twin)
    join(wiring, other, twin)


@part
def list_common(wiring: Wiring, u: int, v: int, out: Ints, count: int) -> int:
    """Append the neighbours that u and v share to `out[:count]`, and return the new count."""
    if degree(wiring, u) > degree(wiring, v):
        u, v = v, u
    small, large = wiring.nodes[u], wiring.nodes[v]
    row = large.row
    if not row:
        for stub in range(large.first, large.end):
            _flip(wiring, row, wiring.neighbors[stub])
    for stub in range(small.first, small.end):
        out[np.uint64(count)] = neighbor = wiring.neighbors[stub]
        count += _bit(wiring, row, neighbor)
    if not row:
        for stub in range(large.first, large.end):
            wiring.bits[wiring.neighbors[stub] >> np.uint32(6)] = 0
    return count


@part
def _point(wiring: Wiring, stub: int, twin: int) -> None:
    row = wiring.nodes[wiring.owners[stub]].row
    if row:
        if wiring.neighbors[stub] != FREE:
            _flip(wiring, row, wiring.neighbors[stub])
        _flip(wiring, row, wiring.owners[twin])
    wiring.neighbors[stub], wiring.twins[stub] = wiring.owners[twin], twin


@part
def _bit(wiring: Wiring, row: int, node: int) -> int:
    word = wiring.bits[row + (node >> np.uint32(6))]
    return signed(word >> np.uint64(node & np.uint32(63))) & 1


@part
def _flip(wiring: Wiring, row: int, node: int) -> None:
    wiring.bits[row + (node >> np.uint32(6))] ^= np.uint64(1) << np.uint64(node & np.uint32(63))
