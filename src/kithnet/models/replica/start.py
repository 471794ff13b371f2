"""The first wiring of a blueprint: its degrees, its ties between communities, and in one piece."""

import numpy as np

from kithnet.arrays import Ints
from kithnet.models.replica.blueprint import Blueprint, Nodes
from kithnet.models.replica.completing import completed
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
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.streams import below

_PARTNER_TRIES = 40
_DETOUR_TRIES = 1500


def first_wiring(blueprint: Blueprint, rng: np.random.Generator) -> tuple[Wiring, Nodes]:
    """Return the wiring and its nodes, which lack any stub that no simple network could use."""
    nodes, limit = blueprint.nodes, _degree_limit(blueprint)
    wiring = unwired(nodes)._replace(degree_limit=limit)
    _wire_inner(wiring, nodes, rng)
    _wire_outer(wiring, blueprint.ties, rng)
    if (wiring.neighbors == FREE).any() or _over_limit(wiring, nodes):
        wiring, nodes = _wiring_of(_fullest_edges(wiring, nodes, rng), nodes, rng)
        wiring = wiring._replace(degree_limit=limit)
    if blueprint.connected:
        connect(wiring, rng)
    return wiring, nodes


def _degree_limit(blueprint: Blueprint) -> int:
    """An edge whose ends' degrees add up to the number of nodes plus t is in t triangles or more.

    So where triangles are few, the greatest hubs cannot be linked. Swaps would seldom part them.
    """
    size, totals = len(blueprint.nodes.degree), blueprint.totals
    return size + (round(min(totals.stratum_triangles.sum() / 3, size)) if totals else size)


def _wire_inner(wiring: Wiring, nodes: Nodes, rng: np.random.Generator) -> None:
    order = np.argsort(
        nodes.community * (nodes.inner.max() + 2.0) - nodes.inner - rng.random(len(nodes.inner))
    )
    _havel_hakimi(wiring, order, wiring.community_nodes, nodes.inner.copy())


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


def _over_limit(wiring: Wiring, nodes: Nodes) -> bool:
    """Whether any edge is past the degree limit, which `_wire_inner` does not heed."""
    limit = wiring.degree_limit
    return bool(
        2 * nodes.degree.max() > limit and nodes.degree[wiring.edges].sum(axis=1).max() > limit
    )


def _fullest_edges(wiring: Wiring, nodes: Nodes, rng: np.random.Generator) -> Ints:
    """The edges so far, completed to every degree if any simple network has those degrees."""
    size = len(nodes.degree)
    as_one = nodes._replace(community=np.zeros(size, np.int64), inner=nodes.degree)
    guide = unwired(as_one)
    _wire_inner(guide, as_one, rng)
    edges = wiring.edges[wiring.edges[:, 1] >= 0]  # as a signed number, FREE is -1
    if (guide.neighbors == FREE).any():
        return edges
    edges = edges[nodes.degree[edges].sum(axis=1) <= wiring.degree_limit]
    so_far, whole = (Network.from_edges(each, nodes=size) for each in (edges, guide.edges))
    return completed(so_far, whole, wiring.degree_limit)


def _wiring_of(edges: Ints, nodes: Nodes, rng: np.random.Generator) -> tuple[Wiring, Nodes]:
    """A wiring of just these edges, and its nodes with the degrees that they have in it."""
    owners, size = edges.ravel(), len(nodes.degree)
    outer = nodes.community[owners] != nodes.community[edges[:, ::-1].ravel()]
    degree, inner = np.bincount(owners, None, size), np.bincount(owners[~outer], None, size)
    nodes = nodes._replace(degree=degree, inner=inner, core=np.minimum(nodes.core, degree))
    wiring, stubs = unwired(nodes), np.lexsort((outer, owners)).argsort()
    _wire_detours(wiring, stubs.reshape(-1, 2), rng)
    return wiring, nodes
