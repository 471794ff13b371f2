"""Making one piece of a wiring.

Swapping edges of two pieces merges them if either edge is *spare*: left out of a spanning forest.
"""

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.models.replica.wiring import Wiring, is_inner, signed, stub_nearby, swap
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel
from kithnet.runtime.streams import below
from kithnet.union_find import root, unite

# Whom a stub may swap with. The first rule keeps all counts, and the last never fails for long.
_ALIKE, _NEARBY, _ANY_SPARE = range(3)
_RULES = [_ALIKE] * 8 + [_NEARBY] * 8 + [_ANY_SPARE] * 40


def connect(wiring: Wiring, rng: np.random.Generator) -> None:
    """Merge the pieces by swaps, as near to keeping the counts of ties as they allow."""
    parents = np.full(len(wiring.nodes), -1, np.int32)
    spare = np.zeros(len(wiring.owners), bool)
    _find_spare_edges(wiring, parents, spare)
    stray = np.arange(len(spare))
    for rule in _RULES:
        if np.count_nonzero(parents < 0) == 1 or not spare.any():
            return
        progress.checkpoint()
        main, offered = int(parents.argmin()), stray[:0]
        if rule == _ANY_SPARE:
            offered, stray = np.flatnonzero(spare), np.arange(len(spare))
            main = int(wiring.owners[offered[0]])
        stray = stray[: _join_pieces(wiring, parents, main, spare, stray, rule, offered, rng)]


def with_bridges(edges: Ints, size: int, rng: np.random.Generator) -> Ints:
    """Add an edge from each piece to the largest, where lost stubs left too few to swap."""
    component = Network.from_edges(edges, nodes=size).components
    main = np.bincount(component).argmax()
    strays = np.delete(np.unique(component, return_index=True)[1], main)
    anchors = rng.choice(np.flatnonzero(component == main), len(strays))
    return np.concatenate((edges, np.column_stack((strays, anchors))), dtype=np.int32)


@kernel
def _find_spare_edges(wiring: Wiring, parents: Ints, spare: Flags) -> None:
    for stub in range(len(spare)):
        u, v = signed(wiring.owners[stub]), signed(wiring.neighbors[stub])
        if u < v:
            spare[stub] = spare[wiring.twins[stub]] = not unite(parents, u, v)


@kernel
def _join_pieces(
    wiring: Wiring,
    parents: Ints,
    main: int,
    spare: Flags,
    stray: Ints,
    rule: int,
    offered: Ints,
    rng: np.random.Generator,
) -> int:
    """Try a few swaps for each stub outside the `main` piece, and keep those stubs in `stray`."""
    count = 0
    for stub in stray:
        u = signed(wiring.owners[stub])
        if root(parents, u) == root(parents, main):
            continue
        stray[count] = stub
        count += 1
        for _ in range(4):
            if rule == _ANY_SPARE:
                other = offered[below(rng, len(offered))]
            else:
                other = stub_nearby(wiring, stub, rng)
            if (
                (rule != _ALIKE or is_inner(wiring, stub) == is_inner(wiring, other))
                and (spare[stub] or spare[other])
                and unite(parents, u, signed(wiring.owners[other]))
            ):
                both = spare[stub] and spare[other]
                swap(wiring, stub, other)
                spare[stub] = spare[wiring.twins[stub]] = both
                spare[other] = spare[wiring.twins[other]] = False
    return count
