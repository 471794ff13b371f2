"""The neighbours of each node of a growing network.

A node's row is a hash table of cache lines, which doubles when it is three quarters full. So
testing or adding a link reads one line, whose address is known in time to fetch it ahead.

Drawing a neighbour in proportion to degree must not scan a hub's row, and degrees change with
every edge. But the *size* of a neighbour's row bounds its degree and changes only on doubling. A
long row keeps the sum of those sizes for each of its lines, in a Fenwick tree: draw a line by the
bounds, then correct by rejection.
"""

from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.models.growth.lines import WIDTH, count_in_line, empty_lines, prefetch
from kithnet.runtime.compiling import part
from kithnet.runtime.streams import below

NOBODY = -1  # also indexes a spare last node, whose degree is zero

_LOAD = 12  # neighbours a line, at which a row doubles
_LONG = 8  # lines from which a row keeps a tree; shorter ones are quicker to scan
_DEGREE, _FIRST, _SIZE = range(3)


class Adjacency(NamedTuple):
    nodes: Ints
    """Each node's degree, and its row's first line and number of lines."""
    lines: Ints
    """Neighbours, then NOBODY. Those that find their line full go on to the row's next."""
    sums: Ints
    """The trees of the long rows, an entry a line."""
    used: Ints
    """The number of lines handed out, alone in an array so that kernels can change it."""


def empty_adjacency(node_count: int, edge_count: int) -> Adjacency:
    nodes = np.zeros((node_count + 1, 3), np.int32)
    nodes[:-1, _FIRST] = np.arange(node_count, dtype=np.int32)
    nodes[:-1, _SIZE] = 1
    # A row is at least half loaded, and those it outgrew add up to less than itself. Lines that
    # are never handed out cost no memory.
    capacity = node_count + 4 * (2 * edge_count) // _LOAD
    lines = empty_lines(capacity)
    lines[:node_count] = NOBODY
    return Adjacency(nodes, lines, np.empty(capacity, np.int32), np.array([node_count], np.int64))


@part
def prefetch_line(graph: Adjacency, u: int, v: int) -> None:
    prefetch(graph.lines, graph.nodes[u, _FIRST] + _home(graph, u, v))


@part
def prefetch_neighbors(graph: Adjacency, u: int) -> None:
    for slot in range(WIDTH):
        prefetch(graph.nodes, graph.lines[graph.nodes[u, _FIRST], slot])


@part
def linked(graph: Adjacency, u: int, v: int) -> bool:
    return bool(count_in_line(graph.lines, _find(graph, u, v), v))


@part
def link(graph: Adjacency, u: int, v: int) -> None:
    """Add an edge between two unlinked nodes."""
    if _is_full(graph, u):
        _double(graph, u)
    if _is_full(graph, v):
        _double(graph, v)
    _add(graph, u, v)
    _add(graph, v, u)


@part
def draw_friend(graph: Adjacency, anchor: int, newcomer: int, rng: np.random.Generator) -> int:
    """A neighbour of `anchor` that `newcomer` can link to, in proportion to degree, or NOBODY."""
    first, size = graph.nodes[anchor, _FIRST], graph.nodes[anchor, _SIZE]
    if size >= _LONG:
        for _ in range(size):  # after this many rejections a scan costs no more
            line, point = _descend(graph, anchor, below(rng, graph.sums[first + size - 1]))
            friend = _neighbor_at(graph, line, 1, point * _LOAD + below(rng, _LOAD), newcomer)
            if friend != NOBODY:
                return friend
    total = 0
    for line in range(first, first + size):
        for slot in range(_filled(graph, line)):
            total += _weight(graph, graph.lines[line, slot], newcomer)
    return _neighbor_at(graph, first, size, below(rng, total), newcomer)


@part
def _neighbor_at(graph: Adjacency, first: int, size: int, point: int, newcomer: int) -> int:
    """Lay the weights in some lines end to end, and return whose lies at `point`."""
    for line in range(first, first + size):
        for slot in range(_filled(graph, line)):
            point -= _weight(graph, graph.lines[line, slot], newcomer)
            if point < 0:
                return int(graph.lines[line, slot])
    return NOBODY


@part
def _weight(graph: Adjacency, friend: int, newcomer: int) -> int:
    free = (friend != newcomer) & (not linked(graph, newcomer, friend))
    return int(graph.nodes[friend, _DEGREE] * free)


@part
def _filled(graph: Adjacency, line: int) -> int:
    return int(WIDTH - count_in_line(graph.lines, line, NOBODY))


@part
def _is_full(graph: Adjacency, u: int) -> bool:
    return bool(graph.nodes[u, _DEGREE] == _LOAD * graph.nodes[u, _SIZE])


@part
def _home(graph: Adjacency, u: int, v: int) -> int:
    return int((v * 0x9E3779B9 >> 6) & (graph.nodes[u, _SIZE] - 1))


@part
def _find(graph: Adjacency, u: int, v: int) -> int:
    """The line of u's row that holds v, or else has room for it."""
    first, offset = graph.nodes[u, _FIRST], _home(graph, u, v)
    while graph.lines[first + offset, WIDTH - 1] != NOBODY:
        if count_in_line(graph.lines, first + offset, v):
            break
        offset = (offset + 1) & (graph.nodes[u, _SIZE] - 1)
    return int(first + offset)


@part
def _add(graph: Adjacency, u: int, v: int) -> None:
    line = _find(graph, u, v)
    graph.lines[line, _filled(graph, line)] = v
    graph.nodes[u, _DEGREE] += 1
    if graph.nodes[u, _SIZE] >= _LONG:
        _raise(graph, u, line, graph.nodes[v, _SIZE])


@part
def _double(graph: Adjacency, u: int) -> None:
    """Move u's neighbours to a row of twice the size, and raise its bound in their trees."""
    old, size, new = graph.nodes[u, _FIRST], graph.nodes[u, _SIZE], graph.used[0]
    graph.used[0] += 2 * size
    graph.nodes[u, _DEGREE], graph.nodes[u, _FIRST], graph.nodes[u, _SIZE] = 0, new, 2 * size
    for line in range(new, new + 2 * size):
        graph.sums[line] = 0
        for slot in range(WIDTH):
            graph.lines[line, slot] = NOBODY
    for line in range(old, old + size):
        for slot in range(WIDTH):
            prefetch(graph.nodes, graph.lines[line, slot])
        for slot in range(_filled(graph, line)):
            v = graph.lines[line, slot]
            _add(graph, u, v)
            if graph.nodes[v, _SIZE] >= _LONG:
                _raise(graph, v, _find(graph, v, u), size)


@part
def _raise(graph: Adjacency, u: int, line: int, amount: int) -> None:
    """Add to the bound of one line in u's tree."""
    first = graph.nodes[u, _FIRST]
    offset = line - first
    while offset < graph.nodes[u, _SIZE]:
        graph.sums[first + offset] += amount
        offset |= offset + 1


@part
def _descend(graph: Adjacency, u: int, point: int) -> tuple[int, int]:
    """Lay the bounds of u's lines end to end; return the line at `point`, and how far into it."""
    line, step = graph.nodes[u, _FIRST] + 0, graph.nodes[u, _SIZE] >> 1
    while step:
        bound = graph.sums[line + step - 1]
        past = point >= bound
        point -= bound * past
        line += step * past
        step >>= 1
    return line, point
