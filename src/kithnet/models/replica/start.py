"""The first wiring of a blueprint: its degrees, its ties between communities, and in one piece."""

import numpy as np

from kithnet.arrays import Ints
from kithnet.models.replica.blueprint import Blueprint, Nodes
from kithnet.models.replica.connecting import connect
from kithnet.models.replica.profile import Ties
from kithnet.models.replica.wiring import (
    FREE,
    Wiring,
    can_join,
    is_inner,
    join,
    signed,
    stub_nearby,
    unwired,
)
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.streams import below

_PARTNER_TRIES = 40
_DETOUR_TRIES = 1500


def first_wiring(blueprint: Blueprint, rng: np.random.Generator) -> tuple[Wiring, Nodes]:
    """Return the wiring and its nodes, which lack any stub that no simple network could use."""
    nodes = blueprint.nodes
    wiring = unwired(nodes)
    _wire_inner(wiring, nodes, rng)
    _wire_outer(wiring, blueprint.ties, rng)
    if (wiring.neighbors == FREE).any():
        wiring, nodes = _without_free_stubs(wiring, nodes, rng)
    if blueprint.connected:
        connect(wiring, rng)
    return wiring, nodes


def _wire_inner(wiring: Wiring, nodes: Nodes, rng: np.random.Generator) -> None:
    order = np.argsort(
        nodes.community * (nodes.inner.max() + 2.0) - nodes.inner - rng.random(len(nodes.inner))
    )
    bounds = np.append(0, np.bincount(nodes.community).cumsum())
    _havel_hakimi(wiring, order, bounds, nodes.inner.copy())


@kernel
def _havel_hakimi(wiring: Wiring, order: Ints, bounds: Ints, left: Ints) -> None:
    """In each community, link the node with the fewest stubs `left` to those with the most.

    That succeeds, and connects the community, whenever its degrees allow (Horvat and Modes 2021).
    """
    for community in range(len(bounds) - 1):
        first = bounds[community]
        for last in range(bounds[community + 1] - 1, first, -1):
            u = order[last]
            end = min(first + left[u], last)
            if end == first:
                continue
            # Among equals take the last ones, so that `order` stays sorted.
            fewest = left[order[end - 1]]
            equals = _first_below(left, order, first, end, fewest + 1)
            skipped = _first_below(left, order, end, last, fewest) - end
            for place in range(first, end if fewest else equals):
                v = order[place if place < equals else place + skipped]
                join(wiring, wiring.nodes[u].outer - left[u], wiring.nodes[v].outer - left[v])
                left[u] -= 1
                left[v] -= 1


@part
def _first_below(left: Ints, order: Ints, low: int, high: int, limit: int) -> int:
    while low < high:
        middle = (low + high) // 2
        if left[order[middle]] < limit:
            high = middle
        else:
            low = middle + 1
    return low


def _wire_outer(wiring: Wiring, ties: Ties, rng: np.random.Generator) -> None:
    """Deal each community's free stubs to its ties, and then pair whatever is left."""
    free = np.flatnonzero(wiring.neighbors == FREE)
    bounds = np.searchsorted(free, wiring.community_stubs)
    stuck = np.empty((len(free) // 2, 2), np.int64)
    count, starts, rows = 0, bounds.copy(), np.column_stack(ties)
    for chunk in np.split(rows, np.flatnonzero(np.diff(ties.number.cumsum() >> 19)) + 1):
        progress.checkpoint()
        count += _wire_ties(wiring, chunk, free, starts, bounds[1:], stuck[count:], rng)
    _wire_detours(wiring, stuck[:count], rng)
    rest = rng.permutation(np.flatnonzero(wiring.neighbors == FREE))
    _wire_detours(wiring, rest[: len(rest) // 2 * 2].reshape(-1, 2), rng)


@kernel
def _wire_ties(
    wiring: Wiring,
    ties: Ints,
    free: Ints,
    starts: Ints,
    ends: Ints,
    stuck: Ints,
    rng: np.random.Generator,
) -> int:
    """Draw from `free[starts[c]:ends[c]]`. List the pairs that would repeat an edge in `stuck`."""
    count = 0
    for tie in range(len(ties)):
        a, b = ties[tie, 0], ties[tie, 1]
        for _ in range(ties[tie, 2]):
            here, there = starts[a], starts[b] + (a == b)
            if here >= ends[a] or there >= ends[b]:
                break
            for _ in range(_PARTNER_TRIES):
                stub, other = _draw(free, here, ends[a], rng), _draw(free, there, ends[b], rng)
                if can_join(wiring, wiring.owners[stub], wiring.owners[other]):
                    join(wiring, stub, other)
                    break
            else:
                stuck[count, 0], stuck[count, 1] = free[here], free[there]
                count += 1
            starts[a] += 1
            starts[b] += 1
    return count


@part
def _draw(values: Ints, first: int, end: int, rng: np.random.Generator) -> int:
    """Bring a random one of `values[first:end]` to the front."""
    place = first + below(rng, end - first)
    values[first], values[place] = values[place], values[first]
    return int(values[first])


def _wire_detours(wiring: Wiring, pairs: Ints, rng: np.random.Generator) -> None:
    for start in range(0, len(pairs), 10_000):
        progress.checkpoint()
        _detour(wiring, pairs[start : start + 10_000], rng)


@kernel
def _detour(wiring: Wiring, pairs: Ints, rng: np.random.Generator) -> None:
    """Join each pair of stubs, if need be by way of an edge that keeps the counts of ties."""
    for pair in range(len(pairs)):
        if can_join(wiring, wiring.owners[pairs[pair, 0]], wiring.owners[pairs[pair, 1]]):
            join(wiring, pairs[pair, 0], pairs[pair, 1])
            continue
        for attempt in range(_DETOUR_TRIES):
            stub, other = pairs[pair, attempt & 1], pairs[pair, ~attempt & 1]
            nearby = attempt < _DETOUR_TRIES * 3 // 4
            traded = stub_nearby(wiring, stub, rng) if nearby else below(rng, len(wiring.owners))
            if (
                (is_inner(wiring, stub) == is_inner(wiring, traded) or attempt > _DETOUR_TRIES // 2)
                and wiring.neighbors[traded] != FREE
                and can_join(wiring, wiring.owners[other], wiring.owners[traded])
                and can_join(wiring, wiring.owners[stub], wiring.neighbors[traded])
            ):
                join(wiring, stub, signed(wiring.twins[traded]))
                join(wiring, other, traded)
                break


def _without_free_stubs(
    wiring: Wiring, nodes: Nodes, rng: np.random.Generator
) -> tuple[Wiring, Nodes]:
    used = wiring.neighbors != FREE
    before = np.append(0, used.cumsum())
    first, outer, end = (before[wiring.nodes[name]] for name in ("first", "outer", "end"))
    nodes = nodes._replace(
        degree=end - first, inner=outer - first, core=np.minimum(nodes.core, end - first)
    )
    stubs = np.flatnonzero(used & (wiring.owners < wiring.neighbors))
    smaller = unwired(nodes)
    _wire_detours(smaller, before[np.column_stack((stubs, wiring.twins[stubs]))], rng)
    return smaller, nodes
