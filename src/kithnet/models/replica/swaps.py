"""Proposing and making swaps, by the Metropolis rule.

Two stubs trade twins only if they are in one community, so no swap changes the number of ties
between two communities. Both are inner or both outer, which keeps each node's inner degree, except
in the *loose* swaps that free a wiring whose cliques straddle communities.
"""

import math

import numpy as np

from kithnet.arrays import Unsigned, Words
from kithnet.models.replica import energy
from kithnet.models.replica.energy import Ledger, TriangleChange
from kithnet.models.replica.wiring import Wiring, can_join, degree, is_inner, signed, swap
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part

_CLOSING_PERCENT = 90  # of the proposals at a node that wants triangles
_HOPELESS = 15
_LOOKS = 12
_RIVALS = 4
_CACHED_STUBS = 400_000  # a smaller wiring stays in the processor's caches
_NONE = -1


@kernel
def try_swaps(
    wiring: Wiring, ledger: Ledger, pivots: Unsigned, triangles: bool, loose: int, dice: Words
) -> int:
    """Propose one swap at each pivot, and count those made. `triangles` says if they matter.

    `loose` is a percentage. `dice` is one random word, from which all chance here is rolled.
    """
    made, proposals = 0, ledger.proposals
    # A proposal stays a lawful swap whatever happens before its turn, so a batch can be fetched.
    for first in range(0, len(pivots), len(proposals)):
        count, batch = 0, pivots[first : first + len(proposals)]
        if len(wiring.owners) > _CACHED_STUBS:
            _fetch_friends(wiring, batch)
        for pivot in batch:
            wanting = triangles and energy.triangle_price(wiring, ledger, pivot) < 0
            if wanting and _roll(dice, 100) < _CLOSING_PERCENT:
                stub, other = _closing_swap(wiring, ledger, pivot, _roll(dice, 100) < loose, dice)
            else:
                stub, other = _random_swap(wiring, pivot, dice)
            proposals[count, 0], proposals[count, 1] = stub, other
            count += other != _NONE
        if len(wiring.owners) > _CACHED_STUBS:
            _fetch(wiring, ledger, count)
        for place in range(count):
            one, two = proposals[place, 0], proposals[place, 1]
            made += _try_swap(wiring, ledger, one, two, triangles, dice)
    return made


@part
def _fetch_friends(wiring: Wiring, pivots: Unsigned) -> None:
    """Ask the memory for the first few neighbours of each pivot, and then for theirs."""
    for stage in range(2):
        for place, pivot in enumerate(pivots):
            if place == 0 or pivot != pivots[place - 1]:
                first = signed(wiring.nodes[pivot].first)
                for stub in range(first, first + min(degree(wiring, pivot), 16)):
                    friend = wiring.neighbors[np.uint64(stub)]
                    if stage == 0:
                        prefetch(wiring.nodes, signed(friend))
                    else:
                        prefetch(wiring.neighbors, signed(wiring.nodes[friend].outer))


@part
def _fetch(wiring: Wiring, ledger: Ledger, count: int) -> None:
    """Ask the memory for all proposals' stubs, then their nodes, then those nodes' neighbours."""
    stubs, nodes = ledger.proposals, wiring.nodes
    for place in range(count):
        for index in (signed(stubs[place, 0]), signed(stubs[place, 1])):
            prefetch(wiring.owners, index)
            prefetch(wiring.neighbors, index)
            prefetch(wiring.twins, index)
            prefetch(ledger.bonds, index)
    for place in range(count):
        for stub in (stubs[place, 0], stubs[place, 1]):
            prefetch(nodes, signed(wiring.owners[stub]))
            prefetch(nodes, signed(wiring.neighbors[stub]))
            prefetch(ledger.bonds, signed(wiring.twins[stub]))
    for place in range(count):
        for stub in (stubs[place, 0], stubs[place, 1]):
            for u in (wiring.owners[stub], wiring.neighbors[stub]):
                prefetch(wiring.neighbors, signed(nodes[u].first))
                prefetch(wiring.neighbors, signed(nodes[u].end) - 1)


@part
def _try_swap(
    wiring: Wiring, ledger: Ledger, stub: int, other: int, triangles: bool, dice: Words
) -> bool:
    a, b = wiring.neighbors[stub], wiring.owners[stub]
    c, d = wiring.neighbors[other], wiring.owners[other]
    ends = a, b, c, d
    if not (
        energy.keeps_connected(wiring, ends) and can_join(wiring, a, d) and can_join(wiring, c, b)
    ):
        return False
    cost = energy.price_edges(wiring, ledger, ends)
    change = TriangleChange(0.0, 0.0, 0, 0, 0, 0)
    if triangles:
        change = energy.price_triangles(wiring, ledger, ends)
    cost += change.energy
    accepted = cost <= 0 or (cost < _HOPELESS and _roll(dice, 2**30) < 2**30 * math.exp(-cost))
    if accepted:
        energy.record(wiring, ledger, ends, change)
        swap(wiring, stub, other)
    _note_bond(wiring, ledger, stub, change.cb if accepted else change.ab)
    _note_bond(wiring, ledger, other, change.ad if accepted else change.cd)
    return accepted


@part
def _random_swap(wiring: Wiring, pivot: int, dice: Words) -> tuple[int, int]:
    node = wiring.nodes[pivot]
    stub = node.first + _roll(dice, degree(wiring, pivot))
    first, end = wiring.community_stubs[node.community], wiring.community_stubs[node.community + 1]
    for _ in range(4):
        other = first + _roll(dice, end - first)
        if is_inner(wiring, other) == (stub < node.outer):
            return stub, other
    return stub, _NONE


@part
def _closing_swap(
    wiring: Wiring, ledger: Ledger, pivot: int, loose: bool, dice: Words
) -> tuple[int, int]:
    """Give up a weak tie of the pivot for a friend's friend, who gives up a weak tie in turn."""
    node = wiring.nodes[pivot]
    stub = _weak_stub(ledger, node.first, node.end, dice)
    dropped = wiring.neighbors[np.uint64(stub)]
    friend = wiring.neighbors[np.uint64(node.first + _roll(dice, degree(wiring, pivot)))]
    if friend == dropped:
        return stub, _NONE
    community = wiring.nodes[dropped].community
    low, high = wiring.community_nodes[community], wiring.community_nodes[community + 1]
    first, end = _stubs(wiring, friend, low <= friend < high)
    place = first + _roll(dice, end - first)
    for _ in range(min(end - first, _LOOKS)):
        new = wiring.neighbors[np.uint64(place)]
        if low <= new < high and can_join(wiring, pivot, new):
            first, end = _stubs(wiring, new, stub < node.outer)
            if loose:
                first, end = _stubs(wiring, new, True)[0], _stubs(wiring, new, False)[1]
            other = _weak_stub(ledger, first, end, dice) if first < end else _NONE
            return signed(wiring.twins[stub]), other
        place = place + 1 if place + 1 < end else first
    return stub, _NONE


@part
def _stubs(wiring: Wiring, u: int, inner: bool) -> tuple[int, int]:
    node = wiring.nodes[u]
    first, end = (node.first, node.outer) if inner else (node.outer, node.end)
    return signed(first), signed(end)


@part
def _weak_stub(ledger: Ledger, first: int, end: int, dice: Words) -> int:
    """Of a few random stubs, the one whose edge is in the fewest triangles."""
    count = signed(end) - signed(first)
    best = first + _roll(dice, count)
    for _ in range(_RIVALS):
        stub = first + _roll(dice, count)
        if ledger.bonds[np.uint64(stub)] < ledger.bonds[np.uint64(best)]:
            best = stub
    return best


@part
def _note_bond(wiring: Wiring, ledger: Ledger, stub: int, triangles: int) -> None:
    ledger.bonds[stub] = ledger.bonds[wiring.twins[stub]] = min(triangles, 0xFFFF)


@part
def _roll(dice: Words, limit: int) -> int:
    """A whole number under `limit`, by Knuth's 64-bit congruence.

    A proposal takes up to ten, and calls to a `Generator` made it a seventh slower.
    """
    dice[0] = word = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return signed((word >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))
