"""The neighbours of each node of a growing network.

A node's row is a hash table of cache lines, which doubles when it is about three quarters full.
So testing or adding a link reads one line a side, whose address is known in time to fetch it ahead.

Drawing a neighbour in proportion to degree must not scan a hub's row, and degrees change with
every edge. But the size of a neighbour's row bounds its degree, and changes only on doubling. A
long row keeps the sum of those sizes for each of its lines, in a Fenwick tree: draw a line by the
bounds, then correct by rejection.

Numba tests every signed index for being negative. Unsigned fields and casts spare it that.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Ints
from kithnet.models.growth.lines import WIDTH, count_in_line, widen
from kithnet.runtime.cache_lines import empty_lines, prefetch
from kithnet.runtime.compiling import part
from kithnet.runtime.parallel import run_tasks
from kithnet.runtime.streams import below

NOBODY = -1

_LOAD = 12  # a row doubles at this many neighbours a line,
_GRACE = 3  # plus these, which let most nodes stay in their first line
_LONG = 8  # lines from which a row keeps a tree; shorter ones are quicker to scan
_TRIES = 4  # draws from a long row that wait on memory together
_CHUNK = 1 << 17  # nodes set up at a time
_NODE = np.dtype({"names": ["degree", "first", "size"], "formats": ["u4"] * 3, "itemsize": 16})
_LINES_USED, _LATE_FRIEND, _LATE_NEWCOMER = range(3)


class Adjacency(NamedTuple):
    nodes: NDArray[Any]
    """Each node's degree, and its row's first line and number of lines."""
    slots: Ints
    """In each line, neighbours and then NOBODY. One who finds a line full goes on to the next."""
    sums: Ints
    """The trees of the long rows, an entry a line."""
    state: Ints
    """The number of lines handed out, and the edge that `link_friend` left half written."""
    tries: Ints
    """Scratch space for `_try_lines`."""


def empty_adjacency(node_count: int, edge_count: int) -> Adjacency:
    # A row that has doubled is at least half loaded, and those it outgrew add up to less than
    # itself. Lines that are never handed out cost no memory.
    capacity = node_count + 4 * (2 * edge_count) // _LOAD
    graph = Adjacency(
        nodes=np.empty(node_count, _NODE),
        slots=empty_lines(capacity, np.int32),
        sums=np.zeros(capacity, np.int32),
        state=np.array([node_count, NOBODY, NOBODY], np.int64),
        tries=np.empty(2 * _TRIES, np.int64),
    )
    run_tasks(lambda start: _give_first_lines(graph, start), range(0, node_count, _CHUNK))
    return graph


def _give_first_lines(graph: Adjacency, start: int) -> None:
    nodes = graph.nodes[start : start + _CHUNK]
    nodes["degree"], nodes["first"], nodes["size"] = 0, np.arange(start, start + len(nodes)), 1
    graph.slots[WIDTH * start : WIDTH * (start + len(nodes))] = NOBODY


@part
def try_link(graph: Adjacency, u: int, v: int) -> bool:
    """Write an edge in both rows, unless it is a loop or a repeat. `count_edge` must follow."""
    at_u, at_v = _find(graph, u, v), _find(graph, v, u)
    if (u == v) | _holds(graph, at_u, v) | _holds(graph, at_v, u):
        return False
    _write(graph, u, at_u, v)
    _write(graph, v, at_v, u)
    return True


@part
def link_friend(graph: Adjacency, newcomer: int, friend: int) -> None:
    """Write the edge that `draw_friend` chose. `count_edge` must follow.

    Nobody could know in time to fetch the friend's line, so that half waits for `_settle`.
    Until then `try_link` sees the other half.
    """
    prefetch_line(graph, friend, newcomer)
    _settle(graph)
    graph.state[_LATE_FRIEND], graph.state[_LATE_NEWCOMER] = friend, newcomer
    _write(graph, newcomer, _find(graph, newcomer, friend), friend)


@part
def count_edge(graph: Adjacency, u: int, v: int) -> None:
    """Raise the degrees of a new edge's ends, and make room for their next edges."""
    for end in (u, v):
        node = graph.nodes[end]
        node["degree"] += 1
        if node["degree"] == _LOAD * node["size"] + _GRACE:
            _double(graph, end)


@part
def draw_friend(graph: Adjacency, anchor: int, newcomer: int, rng: np.random.Generator) -> int:
    """A neighbour of `anchor` that `newcomer` can link to, in proportion to degree, or NOBODY."""
    if anchor == graph.state[_LATE_FRIEND] and newcomer != graph.state[_LATE_NEWCOMER]:
        _settle(graph)
    first, size = _row(graph, anchor)
    if size >= _LONG:
        for _ in range(size // _TRIES):  # after this many rejections a scan costs no more
            friend = _try_lines(graph, anchor, newcomer, rng)
            if friend != NOBODY:
                return friend
    _, total = _walk(graph, first, first + size, widen(1 << 62), newcomer)
    return _walk(graph, first, first + size, below(rng, total), newcomer)[0]


@part
def prefetch_line(graph: Adjacency, u: int, v: int) -> None:
    """Fetch the line where u's row keeps v."""
    prefetch(graph.slots, WIDTH * _home(graph, u, v))


@part
def prefetch_row(graph: Adjacency, anchor: int) -> None:
    """Fetch the lines that `draw_friend` will scan."""
    first, size = _row(graph, anchor)
    for offset in range(_LONG // 2):
        prefetch(graph.slots, WIDTH * (first + (offset & (size - 1))))


@part
def prefetch_neighbors(graph: Adjacency, anchor: int) -> None:
    """Fetch the degrees that `draw_friend` will scan."""
    first, size = _row(graph, anchor)
    if size < _LONG:
        _prefetch_nodes(graph, first, first + size)


@part
def _prefetch_nodes(graph: Adjacency, first: int, stop: int) -> None:
    for line in range(first, stop):
        for slot in range(WIDTH):
            prefetch(graph.nodes, graph.slots[np.uint64(WIDTH * line + slot)])


@part
def _try_lines(graph: Adjacency, anchor: int, newcomer: int, rng: np.random.Generator) -> int:
    """Draw a few points under a long row's bounds, and return the first within a true degree."""
    (first, size), tries = _row(graph, anchor), graph.tries
    for index in range(_TRIES):
        line, point = _descend(graph, anchor, below(rng, WIDTH * graph.sums[first + size - 1]))
        tries[index], tries[_TRIES + index] = line, point
        prefetch(graph.slots, WIDTH * line)
    for index in range(_TRIES):
        _prefetch_nodes(graph, tries[index], tries[index] + 1)
    for index in range(_TRIES):
        friend, _ = _walk(graph, tries[index], tries[index] + 1, tries[_TRIES + index], newcomer)
        if friend != NOBODY:
            return friend
    return NOBODY


@part
def _walk(graph: Adjacency, first: int, stop: int, point: int, newcomer: int) -> tuple[int, int]:
    """Lay end to end the degrees of those in some lines whom the newcomer can link to.

    Return whose degree lies at `point`, or NOBODY past the end, and the length walked.
    """
    walked = 0
    for line in range(first, stop):
        for slot in range(WIDTH * line, _end(graph, line)):
            friend = widen(np.uint32(graph.slots[np.uint64(slot)]))
            known = (friend == newcomer) | _holds(graph, _find(graph, newcomer, friend), friend)
            walked += graph.nodes[friend]["degree"] * (not known)
            if walked > point:
                return friend, walked
    return NOBODY, walked


@part
def _row(graph: Adjacency, u: int) -> tuple[int, int]:
    node = graph.nodes[np.uint64(u)]
    return widen(node["first"]), widen(node["size"])


@part
def _home(graph: Adjacency, u: int, v: int) -> int:
    """The line of u's row that v hashes to."""
    first, size = _row(graph, u)
    return first + ((v * 0x9E3779B9 & 0xFFFFFFFF) * size >> 32)


@part
def _find(graph: Adjacency, u: int, v: int) -> int:
    """The line of u's row that holds v, or else has room for it."""
    line = _home(graph, u, v)
    while graph.slots[np.uint64(WIDTH * (line + 1) - 1)] != NOBODY and not _holds(graph, line, v):
        first, size = _row(graph, u)
        line = first + ((line - first + 1) & (size - 1))
    return line


@part
def _holds(graph: Adjacency, line: int, v: int) -> bool:
    return widen(count_in_line(graph.slots, WIDTH * line, v)) != 0


@part
def _end(graph: Adjacency, line: int) -> int:
    """The slot after a line's last neighbour."""
    return WIDTH * (line + 1) - widen(count_in_line(graph.slots, WIDTH * line, NOBODY))


@part
def _write(graph: Adjacency, u: int, line: int, v: int) -> None:
    graph.slots[np.uint64(_end(graph, line))] = v
    if _row(graph, u)[1] >= _LONG:
        _raise(graph, u, line, _row(graph, v)[1])


@part
def _settle(graph: Adjacency) -> None:
    """Finish the last friend edge, before its row is listed or any row is moved."""
    friend, newcomer = graph.state[_LATE_FRIEND], graph.state[_LATE_NEWCOMER]
    if friend != NOBODY:
        _write(graph, friend, _find(graph, friend, newcomer), newcomer)
        graph.state[_LATE_FRIEND] = NOBODY


@part
def _double(graph: Adjacency, u: int) -> None:
    """Move u's neighbours to a row of twice the size, and raise its bound in their trees."""
    _settle(graph)
    (old, size), new = _row(graph, u), graph.state[_LINES_USED]
    _prefetch_nodes(graph, old, old + size)
    graph.state[_LINES_USED] += 2 * size
    graph.nodes[u]["first"], graph.nodes[u]["size"] = new, 2 * size
    for slot in range(WIDTH * new, WIDTH * (new + 2 * size)):
        graph.slots[np.uint64(slot)] = NOBODY
        prefetch(graph.slots, slot + 8 * WIDTH)  # for the rows that double next
    for slot in range(WIDTH * old, WIDTH * (old + size)):
        v = widen(graph.slots[np.uint64(slot)])
        if v != NOBODY:
            _write(graph, u, _find(graph, u, v), v)
            if _row(graph, v)[1] >= _LONG:
                prefetch_line(graph, v, u)
    for slot in range(WIDTH * old, WIDTH * (old + size)):
        v = widen(graph.slots[np.uint64(slot)])
        if v != NOBODY and _row(graph, v)[1] >= _LONG:
            _raise(graph, v, _find(graph, v, u), size)


@part
def _raise(graph: Adjacency, u: int, line: int, amount: int) -> None:
    """Add to the bound of one line in u's tree."""
    first, size = _row(graph, u)
    offset = line - first
    while offset < size:
        graph.sums[np.uint64(first + offset)] += amount
        offset |= offset + 1


@part
def _descend(graph: Adjacency, u: int, point: int) -> tuple[int, int]:
    """Lay the bounds of u's lines end to end; return the line at `point`, and how far into it."""
    line, step = _row(graph, u)
    while step > 1:
        step >>= 1
        bound = WIDTH * graph.sums[np.uint64(line + step - 1)]
        # All ones if point >= bound. A branch would be a coin toss.
        past = (bound - point - 1) >> 63
        point -= bound & past
        line += step & past
    return line, point
