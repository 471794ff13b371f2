"""The energy of a wiring: how far it is from its blueprint, and what a swap would change.

A swap replaces the edges a-b and c-d by a-d and c-b. Each goal is a spring, whose energy is half
its stiffness times the square of its excess over the target.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Floats, Ints, Words
from kithnet.models.replica.landmarks import shortcut
from kithnet.models.replica.wiring import Wiring, degree, list_common, signed
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part

GOAL = np.dtype([("excess", "f8"), ("stiffness", "f8")])
PRODUCTS, TRIANGLES, CLUSTERING = range(3)  # goals over the whole network
SUPPORT, INNERMOST, CROWDING, SHORTCUTS, BRIDGES = range(5)  # prices

Goals = NDArray[Any]
Swap = tuple[int, int, int, int]


class Ledger(NamedTuple):
    whole: Goals
    mixing: Goals
    """The edges between two strata, in the upper triangle."""
    strata: Goals
    """Triangles, as in `communities`."""
    communities: Goals
    prices: Floats
    degeneracy: int
    positions: Words
    """From `Landmarks`."""
    clusters: Floats
    """The share of the network in each node's cluster, in some random percolations."""
    cluster_prices: Floats
    bonds: Ints
    """The triangles on each stub's edge when last counted: a hint at which edges to give up."""
    proposals: Ints
    """Pairs of stubs that wait for their turn."""
    corners: Ints
    """The third corners of the triangles that the swap at hand breaks, and then makes."""


class TriangleChange(NamedTuple):
    energy: float
    clustering: float
    ab: int
    """The triangles on each of the four edges."""
    cd: int
    ad: int
    cb: int


@part
def keeps_connected(wiring: Wiring, swap: Swap) -> bool:
    """While all but a search's first node have a parent, the network is in one piece."""
    for u, old, new in _changes(swap):
        if wiring.nodes[u].parents + _parents_gained(wiring, u, old, new) <= 0:
            return False
    return True


@part
def price_edges(wiring: Wiring, ledger: Ledger, swap: Swap) -> float:
    """The change in energy, triangles aside."""
    a, b, c, d = swap
    nodes, prices = wiring.nodes, ledger.prices
    energy = _spring(ledger.whole[PRODUCTS], _products_gained(wiring, swap))
    if nodes[a].stratum != nodes[c].stratum and nodes[b].stratum != nodes[d].stratum:
        energy += _spring(_mixing(wiring, ledger, a, b), -1) + _spring(
            _mixing(wiring, ledger, c, d), -1
        )
        energy += _spring(_mixing(wiring, ledger, a, d), 1) + _spring(
            _mixing(wiring, ledger, c, b), 1
        )
    for u, old, new in _changes(swap):
        lack = nodes[u].core - nodes[u].support
        price = prices[INNERMOST] if nodes[u].core == ledger.degeneracy else prices[SUPPORT]
        energy += price * (max(lack - _support_gained(wiring, u, old, new), 0) - max(lack, 0))
        if nodes[u].turn:
            over = nodes[u].later - ledger.degeneracy
            after = over + _later_gained(wiring, u, old, new)
            energy += prices[CROWDING] * (max(after, 0) - max(over, 0))
    if prices[SHORTCUTS]:
        for u, v, sign in _edges(swap):
            energy += sign * prices[SHORTCUTS] * shortcut(ledger.positions, u, v)
    if prices[BRIDGES]:
        for u, v, sign in _edges(swap):
            energy += sign * prices[BRIDGES] * _bridging(ledger, u, v)
    return float(energy)


@part
def price_triangles(wiring: Wiring, ledger: Ledger, swap: Swap) -> TriangleChange:
    """Groups count to first order only, as one swap moves each of them little."""
    a, b, c, d = swap
    ab, pull_ab, sum_ab = _triangles_on(wiring, ledger, a, b, a, b, 0)
    cd, pull_cd, sum_cd = _triangles_on(wiring, ledger, c, d, c, d, ab)
    ad, pull_ad, sum_ad = _triangles_on(wiring, ledger, a, d, b, c, ab + cd)
    cb, pull_cb, sum_cb = _triangles_on(wiring, ledger, c, b, a, d, ab + cd + ad)
    clustering = sum_ad + sum_cb - sum_ab - sum_cd
    energy = pull_ad + pull_cb - pull_ab - pull_cd
    energy += _spring(ledger.whole[TRIANGLES], ad + cb - ab - cd)
    energy += _spring(ledger.whole[CLUSTERING], clustering)
    return TriangleChange(energy, clustering, ab, cd, ad, cb)


@part
def triangle_price(wiring: Wiring, ledger: Ledger, u: int) -> float:
    """About what one more triangle at this node would cost: below zero where they are wanted."""
    whole = _tension(ledger.whole[TRIANGLES]) / 3
    whole += _tension(ledger.whole[CLUSTERING]) * wiring.nodes[u].wedge
    return float(whole + _group_tension(wiring, ledger, u))


@part
def record(wiring: Wiring, ledger: Ledger, swap: Swap, change: TriangleChange) -> None:
    """Enter a swap that is being made. `corners` are still those of `price_triangles`."""
    a, b, c, d = swap
    broken, made = change.ab + change.cd, change.ad + change.cb
    ledger.whole[PRODUCTS].excess += _products_gained(wiring, swap)
    ledger.whole[TRIANGLES].excess += made - broken
    ledger.whole[CLUSTERING].excess += change.clustering
    for u, v, sign in _edges(swap):
        _mixing(wiring, ledger, u, v).excess += sign
    for u, old, new in _changes(swap):
        wiring.nodes[u].support += _support_gained(wiring, u, old, new)
        wiring.nodes[u].parents += _parents_gained(wiring, u, old, new)
        wiring.nodes[u].later += _later_gained(wiring, u, old, new)
    for corner in range(broken + made):
        _add_triangles(wiring, ledger, ledger.corners[corner], 1 if corner >= broken else -1)
    _add_triangles(wiring, ledger, a, change.ad - change.ab)
    _add_triangles(wiring, ledger, b, change.cb - change.ab)
    _add_triangles(wiring, ledger, c, change.cb - change.cd)
    _add_triangles(wiring, ledger, d, change.ad - change.cd)


@kernel
def count_edges(wiring: Wiring, ledger: Ledger) -> None:
    """Add what the wiring has to the goals that do not depend on triangles."""
    for stub in range(len(wiring.owners)):
        u, v = wiring.owners[stub], wiring.neighbors[stub]
        wiring.nodes[u].support += wiring.nodes[v].core >= wiring.nodes[u].core
        if u < v:
            _mixing(wiring, ledger, u, v).excess += 1
            ledger.whole[PRODUCTS].excess += degree(wiring, u) * degree(wiring, v)


@kernel
def count_triangles(wiring: Wiring, ledger: Ledger, first: int, end: int) -> None:
    """Add the triangles on the edges at some stubs to their goals."""
    for stub in range(first, end):
        if stub + 16 < end:
            prefetch(wiring.nodes, signed(wiring.neighbors[stub + 16]))
            prefetch(ledger.bonds, signed(wiring.twins[stub + 8]))
            prefetch(wiring.neighbors, signed(wiring.nodes[wiring.neighbors[stub + 8]].first))
        u, v = wiring.owners[stub], wiring.neighbors[stub]
        if u < v:
            count = list_common(wiring, u, v, ledger.corners, 0)
            ledger.bonds[stub] = ledger.bonds[wiring.twins[stub]] = min(count, 0xFFFF)
            # A triangle has three edges, and two of them meet at each of its nodes.
            ledger.whole[TRIANGLES].excess += count / 3
            for node in (u, v):
                ledger.whole[CLUSTERING].excess += count / 2 * wiring.nodes[node].wedge
                _add_triangles(wiring, ledger, node, count / 2)


@part
def _changes(swap: Swap) -> tuple[tuple[int, int, int], ...]:
    """Each node, with the neighbour that it loses and the one that it gains."""
    a, b, c, d = swap
    return (a, b, d), (b, a, c), (c, d, b), (d, c, a)


@part
def _edges(swap: Swap) -> tuple[tuple[int, int, int], ...]:
    """Each edge, with -1 if it goes and 1 if it comes."""
    a, b, c, d = swap
    return (a, b, -1), (c, d, -1), (a, d, 1), (c, b, 1)


@part
def _spring(goal: Any, change: float) -> float:
    return float(goal.stiffness * change * (goal.excess + 0.5 * change))


@part
def _tension(goal: Any) -> float:
    return float(goal.stiffness * goal.excess)


@part
def _mixing(wiring: Wiring, ledger: Ledger, u: int, v: int) -> Any:
    first, second = wiring.nodes[u].stratum, wiring.nodes[v].stratum
    return ledger.mixing[min(first, second), max(first, second)]


@part
def _products_gained(wiring: Wiring, swap: Swap) -> float:
    a, b, c, d = swap
    return float((degree(wiring, a) - degree(wiring, c)) * (degree(wiring, d) - degree(wiring, b)))


@part
def _support_gained(wiring: Wiring, u: int, old: int, new: int) -> int:
    core = wiring.nodes[u].core
    return int(wiring.nodes[new].core >= core) - int(wiring.nodes[old].core >= core)


@part
def _parents_gained(wiring: Wiring, u: int, old: int, new: int) -> int:
    rank = wiring.nodes[u].rank
    return int(wiring.nodes[new].rank < rank) - int(wiring.nodes[old].rank < rank)


@part
def _later_gained(wiring: Wiring, u: int, old: int, new: int) -> int:
    turn = wiring.nodes[u].turn
    return int(wiring.nodes[new].turn > turn) - int(wiring.nodes[old].turn > turn)


@part
def _bridging(ledger: Ledger, u: int, v: int) -> float:
    """An edge adds to outbreaks the product of the clusters that it joins (Russo's formula)."""
    total = np.float32(0)
    for draw in range(len(ledger.cluster_prices)):
        here, there = ledger.clusters[u, draw], ledger.clusters[v, draw]
        total += here * there * ledger.cluster_prices[draw] if here != there else np.float32(0)
    return float(total)


@part
def _group_tension(wiring: Wiring, ledger: Ledger, u: int) -> float:
    node = wiring.nodes[u]
    return _tension(ledger.strata[node.stratum]) + _tension(ledger.communities[node.community])


@part
def _add_triangles(wiring: Wiring, ledger: Ledger, u: int, count: float) -> None:
    ledger.strata[wiring.nodes[u].stratum].excess += count
    ledger.communities[wiring.nodes[u].community].excess += count


@part
def _triangles_on(
    wiring: Wiring, ledger: Ledger, u: int, v: int, gone: int, also_gone: int, start: int
) -> tuple[int, float, float]:
    """List an edge's corners from `start`. Sum their number, tension and local clustering."""
    count, tension, clustering = 0, 0.0, 0.0
    for place in range(start, list_common(wiring, u, v, ledger.corners, start)):
        corner = ledger.corners[np.uint64(place)]
        if corner != gone and corner != also_gone:
            ledger.corners[np.uint64(start + count)] = corner
            count += 1
            tension += _group_tension(wiring, ledger, corner)
            clustering += wiring.nodes[corner].wedge
    tension += count * (_group_tension(wiring, ledger, u) + _group_tension(wiring, ledger, v))
    clustering += count * float(wiring.nodes[u].wedge) + count * float(wiring.nodes[v].wedge)
    return count, tension, clustering
