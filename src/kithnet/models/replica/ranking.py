"""An order that keeps a wiring in one piece: each node but the first has an earlier neighbour."""

from kithnet.arrays import Unsigned
from kithnet.models.replica.wiring import Wiring, degree, signed
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part


@kernel
def rank_nodes(wiring: Wiring, start: int, queue: Unsigned) -> None:
    """Rank the nodes by a breadth-first search of each piece, and count their parents.

    Leaves come last, so that they may hang from anybody.
    """
    nodes, size = wiring.nodes, len(wiring.nodes)
    for u in range(size):
        nodes[u].rank, nodes[u].parents = size, 0
    head = tail = 0
    for step in range(size):
        first = start + step if start + step < size else start + step - size
        if nodes[first].rank < size or degree(wiring, first) < 2:
            continue
        nodes[first].rank, nodes[first].parents, queue[tail] = tail, 1, first
        tail += 1
        while head < tail:
            u = queue[head]
            _fetch_ahead(wiring, queue, head, tail)
            for stub in range(nodes[u].first, nodes[u].end):
                v = wiring.neighbors[stub]
                if nodes[v].rank == size and degree(wiring, v) > 1:
                    nodes[v].rank, queue[tail] = tail, v
                    tail += 1
                nodes[v].parents += nodes[v].rank > head
            head += 1


@part
def _fetch_ahead(wiring: Wiring, queue: Unsigned, head: int, tail: int) -> None:
    """Ask the memory, in three stages, for what the search will need in a moment."""
    if head + 12 < tail:
        prefetch(wiring.nodes, signed(queue[head + 12]))
        prefetch(wiring.neighbors, signed(wiring.nodes[queue[head + 8]].first))
        soon = wiring.nodes[queue[head + 3]]
        for stub in range(soon.first, soon.end):
            prefetch(wiring.nodes, signed(wiring.neighbors[stub]))
