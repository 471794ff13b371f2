"""The state of the run in hand, as every process's kernel sees it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Ints
from kithnet.runtime.compiling import part

# A node's status. Those from ACTIVE up count toward the final size and the node's risk.
UNTOUCHED, SPARED, ACTIVE, LATENT, DONE = range(5)

CACHED_NODES = 30_000  # a network this small hardly waits on memory


class Run(NamedTuple):
    """What a process sees of the run in hand."""

    indptr: Ints
    indices: Ints
    status: NDArray[np.uint8]
    reached: Ints
    """Its first `now.reached` entries are the nodes to tally and clear when the run ends."""
    now: Any
    """Made by `new_run`. A process keeps `active` up to date and adds its loops to `effort`."""


def counters(*names: str, **others: str) -> Any:
    """Named numbers that kernels can change: whole ones, and others by their NumPy type."""
    return np.zeros(1, [*((name, "i8") for name in names), *others.items()]).view(np.recarray)[0]


def new_run(indptr: Ints, indices: Ints) -> Run:
    nodes = len(indptr) - 1
    now = counters(
        *("index", "under_way", "effort", "reached", "active"),
        dice="u8",
        time="f8",
        next_trace="f8",
    )
    return Run(indptr, indices, np.zeros(nodes, np.uint8), np.empty(nodes, np.int32), now)


@part
def degree(run: Run, node: int) -> int:
    return int(run.indptr[node + 1] - run.indptr[node])


@part
def any_edge(run: Run, rule: Any, test: Callable[[Run, Any, int, int], bool]) -> bool:
    """Whether one of `rule.edges` passes. `rule.count.found_edge` did last, and often will."""
    edge = rule.count.found_edge
    for _ in range(len(rule.edges)):
        if test(run, rule, rule.edges[edge, 0], rule.edges[edge, 1]):
            rule.count.found_edge = edge
            return True
        edge = edge + 1 if edge + 1 < len(rule.edges) else 0
        run.now.effort += 1
    return False


@part
def seats_for(size: int, seats: int) -> int:
    """Seats for a group, up to an eighth of them spare: as many as before, if those will do."""
    return seats if size <= seats <= size + size // 8 else size + size // 16


@part
def turns_ahead(run: Run, most: int) -> int:
    """How many events to draw at once, so that few are voided by a change of seats."""
    return min(1 + int(run.now.active) // 128, most)


@part
def take(bag: Ints, place: int, size: int) -> int:
    """Remove one of the first `size` items, by moving the last into its place."""
    item = int(bag[place])
    bag[place] = bag[size - 1]
    return item


@part
def reach(run: Run, node: int, status: int) -> None:
    """Give an untouched node its first status."""
    run.status[node] = status
    run.reached[run.now.reached] = node
    run.now.reached += 1


@part
def reach_all(run: Run) -> None:
    """For processes in which anyone's status may come and go."""
    for node in range(len(run.status)):
        run.reached[node] = node
    run.now.reached = len(run.status)
