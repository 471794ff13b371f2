"""The ever coarser networks on which communities are sought, each made from the one below."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints, Unsigned
from kithnet.network import Network
from kithnet.rows import arcs_of
from kithnet.runtime import progress
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part

ARCS_A_CALL = 3_000_000
_AHEAD = 16


class Level(NamedTuple):
    """A weighted network whose nodes stand for groups of the original's."""

    indptr: Ints
    indices: Unsigned
    weights: Unsigned
    volumes: Floats  # the sum of each group's degrees


class Tally(NamedTuple):
    """The weight from one node to each community, and a list of those that have any."""

    weights: Unsigned
    touched: Unsigned


def ground_level(network: Network) -> Level:
    return Level(
        network.indptr.copy(),
        network.indices.astype(np.uint32),
        np.ones(len(network.indices), np.uint32),
        network.degrees.astype(float),
    )


def stretches(level: Level, count: int) -> Iterator[tuple[int, int]]:
    """Cut `count` turns that together cross the level's arcs into short calls."""
    step = count // (len(level.indices) // ARCS_A_CALL + 1) + 1
    for first in range(0, count, step):
        progress.checkpoint()
        yield first, min(first + step, count)


def volumes_of(level: Level, labels: Unsigned, count: int) -> Floats:
    return np.bincount(labels, level.volumes, count).astype(float, copy=False)


@part
def add(tally: Tally, count: int, target: int, weight: int) -> int:
    """Tally one arc, and return the new `count` of those touched."""
    tally.touched[np.uint64(count)] = target
    count += int(tally.weights[target] == 0)
    tally.weights[target] += weight
    return count


def merge(level: Level, group: Unsigned, count: int, tally: Tally) -> Level:
    """The level above, with one node for each group."""
    indptr = np.zeros(count + 1, np.int64)
    indptr[1:] = np.bincount(group, np.diff(level.indptr), count).cumsum()
    indices, weights = np.empty((2, len(level.indices) + 1), np.uint32)
    merged, ends = Level(indptr, indices, weights, volumes_of(level, group, count)), indptr.copy()
    for first, stop in stretches(level, len(group)):
        _pool_rows(level, group, first, stop, merged, ends)
    pooled = indptr.copy()
    for first, stop in stretches(level, count):
        _add_up_rows(pooled, first, stop, tally, merged)
    return merged._replace(indices=indices[: indptr[-1]])


@kernel
def _pool_rows(
    level: Level, group: Unsigned, first: int, stop: int, merged: Level, ends: Ints
) -> None:
    """Append each node's arcs to its group's row, which so far stops at its entry in `ends`."""
    for u in range(first, stop):
        later = ends[group[min(u + _AHEAD, stop - 1)]]
        prefetch(merged.indices, later)
        prefetch(merged.weights, later)
        end = np.uint64(ends[group[u]])
        for arc in arcs_of(level.indptr, u):
            merged.indices[end], merged.weights[end] = group[level.indices[arc]], level.weights[arc]
            end += np.uint64(1)
        ends[group[u]] = end


@kernel
def _add_up_rows(pooled: Ints, first: int, stop: int, tally: Tally, merged: Level) -> None:
    """Leave one arc to each other group in each `pooled` row, in place."""
    end = merged.indptr[first]
    for source in range(first, stop):
        count = 0
        for arc in arcs_of(pooled, source):
            count = add(tally, count, merged.indices[arc], merged.weights[arc])
        for target in tally.touched[:count]:
            merged.indices[end], merged.weights[end] = target, tally.weights[target]
            end += target != source
            tally.weights[target] = 0
        merged.indptr[source + 1] = end
