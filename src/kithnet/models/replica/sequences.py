"""Degree sequences with a given size, leaf share and tail index."""

import math
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.measures.degrees import tail_index_of_counts
from kithnet.runtime import progress

_CEILINGS = 2 ** np.arange(-3.5, 4.1, 0.5)
_USUAL_BEND = 0.25
_BENDS = np.concatenate((np.linspace(-0.6, 0.6, 13), np.geomspace(0.8, 30, 8)))


class Wish(NamedTuple):
    nodes: int
    edges: int
    leaves: int | None
    tail_index: float | None


def degree_counts(wish: Wish, rng: np.random.Generator) -> Iterator[Ints]:
    """Choices of how many nodes have each degree, with ever less usual sizes of hub.

    All have the tail index. If none can, the one that comes closest stands in.
    """
    usual_hub = 1.5 * math.sqrt(2 * wish.edges)
    ceilings = np.unique(np.clip(usual_hub * _CEILINGS, 1, wish.nodes - 1).astype(int)).tolist()
    best: dict[int, tuple[float, Ints]] = {}  # for each half octave of the largest degree
    for ceiling, bend in product(ceilings, _BENDS):
        counts = _bent_law(wish, ceiling, bend)
        if not is_graphical(counts):
            continue
        error = _tail_error(wish, counts) + abs(bend - _USUAL_BEND) / 1000
        hub = round(2 * math.log2(len(counts) / usual_hub))
        if hub not in best or error < best[hub][0]:
            best[hub] = error, counts
    misses = []
    for hub in sorted(best, key=lambda hub: abs(hub - 0.25)):
        counts = _nudged(best[hub][1], wish, rng)
        if _tail_error(wish, counts) <= 0.01:
            yield counts
        else:
            misses.append(counts)
    if len(misses) == len(best):
        yield min(misses or [_even(wish)], key=lambda counts: _tail_error(wish, counts))


def is_graphical(counts: Ints) -> bool:
    """Whether a simple network has these degrees, given that their sum is even (Erdős-Gallai)."""
    at_least = counts[::-1].cumsum()[::-1][1:]  # the nodes of degree 1 or more, 2 or more, ...
    ranks = np.arange(1, len(counts))
    largest = np.searchsorted(-at_least, -ranks, "right")
    return bool(((at_least - largest - 1).cumsum()[largest >= ranks] >= 0).all())


def _even(wish: Wish) -> Ints:
    """Leaves aside, degrees that differ by one at most, which some network always has."""
    leaves = wish.leaves or 0
    degree, higher = divmod(2 * wish.edges - leaves, wish.nodes - leaves)
    numbers = leaves, wish.nodes - leaves - higher, higher
    return np.bincount(np.repeat([1, degree, degree + 1], numbers))


def _tail_error(wish: Wish, counts: Ints) -> float:
    if wish.tail_index is None:
        return 0
    error = abs(tail_index_of_counts(counts) - wish.tail_index) / max(abs(wish.tail_index), 0.01)
    return math.inf if math.isnan(error) else error


def _bent_law(wish: Wish, ceiling: int, bend: float) -> Ints:
    """Counts that follow exp(-slope log k - bend log² k), with the slope that gives the edges."""
    progress.checkpoint()
    leaves, lowest = wish.leaves or 0, 1 if wish.leaves is None else 2
    nodes, stubs = wish.nodes - leaves, 2 * wish.edges - leaves
    # No smooth law reaches so high a ceiling, which stands for one giant hub.
    giants = [ceiling] * (ceiling**2 > 25 * stubs and stubs - ceiling > lowest * nodes > lowest)
    nodes, stubs = nodes - len(giants), stubs - sum(giants)
    degrees = np.arange(lowest, max(ceiling, math.ceil(stubs / nodes), lowest) + 1)
    logs = np.log(degrees)

    def shares(slope: float) -> Floats:
        exponents = -slope * logs - bend * logs**2
        weights: Floats = np.exp(exponents - exponents.max())
        return weights / float(weights.sum())

    low, high = -2000.0, 100.0
    for _ in range(24):
        slope = (low + high) / 2
        low, high = (slope, high) if shares(slope) @ degrees > stubs / nodes else (low, slope)
    sequence = np.repeat(
        degrees, np.diff(np.round(nodes * shares(high).cumsum()), prepend=0).astype(int)
    )
    while gap := stubs - int(sequence.sum()):  # what rounding lost, from the top down
        movable = np.flatnonzero(sequence < degrees[-1] if gap > 0 else sequence > lowest)
        sequence[movable[-abs(gap) :]] += np.sign(gap)
    counts = np.bincount(np.append(sequence, giants).astype(np.int64))
    counts[1] += leaves
    return counts


def _nudged(counts: Ints, wish: Wish, rng: np.random.Generator) -> Ints:
    """Move single stubs between nodes for as long as that brings the tail index closer."""
    error, lowest = _tail_error(wish, counts), 1 if wish.leaves is None else 2
    counts = np.append(counts, [0] * min(wish.nodes - len(counts), 2)).astype(np.int64)
    for _ in range(400):
        occurring = np.flatnonzero(counts[lowest:]) + lowest
        loser, gainer = rng.choice(occurring, 2)
        if error < 0.001:
            break
        if loser == lowest or gainer + 1 == len(counts) or counts[loser] == (loser == gainer):
            continue
        trial = counts.copy()
        np.add.at(trial, [loser, loser - 1, gainer, gainer + 1], [-1, 1, -1, 1])
        if (closer := _tail_error(wish, trial)) < error and is_graphical(trial):
            counts, error = trial, closer
    return counts
