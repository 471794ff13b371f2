"""Communities by the Leiden method (Traag, Waltman and van Eck 2019), and their modularity."""

import math

import numpy as np

from kithnet.arrays import Flags, Floats, Ints, Unsigned
from kithnet.checks import check_count, check_number
from kithnet.measures.levels import (
    ARCS_A_CALL,
    Level,
    Tally,
    add,
    ground_level,
    merge,
    stretches,
    volumes_of,
)
from kithnet.network import NetworkLike, as_network
from kithnet.rows import arcs_of
from kithnet.runtime import progress
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.streams import stream

_AHEAD = 4  # turns between one stage of fetching and the next
_CACHED_NODES = 150_000  # a level this small hardly waits on memory


def modularity(network: NetworkLike, *, seed: int = 0) -> float:
    """The modularity of the communities that `find_communities` finds."""
    network = as_network(network)
    if not network.edge_count:
        return math.nan
    community = find_communities(network, seed=seed)
    inside = np.count_nonzero(np.repeat(community, network.degrees) == community[network.indices])
    ends = len(network.indices)
    return float(inside / ends - np.square(np.bincount(community, network.degrees) / ends).sum())


def find_communities(
    network: NetworkLike, *, resolution: float = 1.0, seed: int = 0, passes: int = 3
) -> Ints:
    """The number of each node's community, counted from zero. Every community is connected.

    A higher `resolution` gives smaller communities. Each of the `passes` starts from the one
    before and can only improve on it.
    """
    network = as_network(network)
    penalty = check_number("resolution", resolution) / max(len(network.indices), 1)
    passes = check_count("passes", passes, 1)
    rng = stream(check_count("seed", seed))
    ground = ground_level(network)
    community: Unsigned = np.arange(network.node_count, dtype=np.uint32)
    with progress.track("Finding communities", passes) as advance:
        for _ in range(passes):
            community = _improve(ground, community, penalty, rng)
            advance(1)
    return community.view(np.int32)


def _improve(
    level: Level, community: Unsigned, penalty: float, rng: np.random.Generator
) -> Unsigned:
    """One pass: move nodes, split communities into tight groups, and repeat on those groups."""
    node_of: Unsigned = np.arange(len(community), dtype=np.uint32)
    tally = Tally(np.zeros(len(community), np.uint32), np.empty(len(community) + 1, np.uint32))
    while True:
        size = len(community)
        order = _shuffled(size, rng)
        _move_nodes(level, community, penalty, order.copy(), tally)
        group = np.arange(size, dtype=np.uint32)
        volumes, alone = level.volumes.copy(), np.ones(size, np.bool_)
        for first, stop in stretches(level, size):
            _refine(level, community, penalty, order[first:stop], tally, group, volumes, alone)
        count = _renumber(group, np.zeros(size, np.uint32))
        if count == size:
            return node_of
        _renumber(community, np.zeros(size, np.uint32))
        level, node_of = merge(level, group, count, tally), group[node_of]
        inherited = np.empty(count, np.uint32)
        inherited[group] = community
        community = inherited


def _shuffled(size: int, rng: np.random.Generator) -> Unsigned:
    """A random order of the nodes. A large level keeps short runs together, to spare the cache."""
    run = min(size // 4096 + 1, 64)
    starts = rng.permutation(-(-size // run)).astype(np.uint32) * np.uint32(run)
    if run == 1:
        return starts
    order: Unsigned = (starts[:, None] + rng.permutation(run).astype(np.uint32)).ravel()
    return order[order < size]


def _move_nodes(
    level: Level, community: Unsigned, penalty: float, queue: Unsigned, tally: Tally
) -> None:
    size = len(community)
    volumes = volumes_of(level, community, size)
    queued = np.ones(size, np.bool_)
    head, waiting = 0, size
    while waiting:
        progress.checkpoint()
        head, waiting = _move(
            level, community, penalty, volumes, tally, queue, queued, head, waiting
        )


@kernel
def _move(
    level: Level,
    community: Unsigned,
    penalty: float,
    volumes: Floats,
    tally: Tally,
    queue: Unsigned,
    queued: Flags,
    head: int,
    waiting: int,
) -> tuple[int, int]:
    """Move each node in a circular queue to its best community, and queue those it leaves."""
    size, work = len(queue), 0
    while waiting and work < ARCS_A_CALL:
        _fetch_ahead(level, community, volumes, tally, queue, head)
        u = queue[head]
        head, waiting = head + 1 if head + 1 < size else 0, waiting - 1
        queued[u] = False
        work += level.indptr[u + 1] - level.indptr[u] + 1
        count = 0
        for arc in arcs_of(level.indptr, u):
            count = add(tally, count, community[level.indices[arc]], level.weights[arc])
        old = community[u]
        new = _join_best(tally, count, old, level.volumes[u], volumes, penalty)
        if new != old:
            community[u] = new
            for arc in arcs_of(level.indptr, u):
                v = level.indices[arc]
                if not queued[v] and community[v] != new:
                    tail = head + waiting
                    queue[tail if tail < size else tail - size] = v
                    queued[v] = True
                    waiting += 1
    return head, waiting


@kernel
def _refine(
    level: Level,
    community: Unsigned,
    penalty: float,
    order: Unsigned,
    tally: Tally,
    group: Unsigned,
    volumes: Floats,
    alone: Flags,
) -> None:
    """Let each node that is still alone join the best neighbouring group of its own community."""
    for turn, u in enumerate(order):
        _fetch_ahead(level, group, volumes, tally, order, turn)
        if alone[u]:
            count = 0
            for arc in arcs_of(level.indptr, u):
                v = level.indices[arc]
                if community[v] == community[u]:
                    count = add(tally, count, group[v], level.weights[arc])
            group[u] = _join_best(tally, count, u, level.volumes[u], volumes, penalty)
            alone[group[u]] = False


@part
def _fetch_ahead(
    level: Level, labels: Unsigned, volumes: Floats, tally: Tally, order: Unsigned, turn: int
) -> None:
    """A large level waits on memory. Each stage reads what the one above it fetched earlier."""
    if len(labels) < _CACHED_NODES or turn + 4 * _AHEAD >= len(order):
        return
    u = order[turn + 4 * _AHEAD]
    prefetch(level.indptr, u)
    prefetch(level.volumes, u)
    arc = level.indptr[order[turn + 3 * _AHEAD]]
    prefetch(level.indices, arc)
    prefetch(level.weights, arc)
    for arc in arcs_of(level.indptr, order[turn + 2 * _AHEAD]):
        prefetch(labels, level.indices[arc])
    for arc in arcs_of(level.indptr, order[turn + _AHEAD]):
        prefetch(tally.weights, labels[level.indices[arc]])
        prefetch(volumes, labels[level.indices[arc]])


@part
def _join_best(
    tally: Tally, count: int, home: int, volume: float, volumes: Floats, penalty: float
) -> int:
    """Move a node's volume to where modularity gains most, and clear the tally."""
    volumes[home] -= volume
    price = penalty * volume
    best, best_gain = home, tally.weights[home] - price * volumes[home] + 1e-6  # stay on a tie
    for target in tally.touched[:count]:
        gain = tally.weights[target] - price * volumes[target]
        tally.weights[target] = 0
        if gain > best_gain:
            best, best_gain = target, gain
    volumes[best] += volume
    return best


@kernel
def _renumber(labels: Unsigned, numbers: Unsigned) -> int:
    """Number the labels from zero as they first occur, and count them."""
    count = 0
    for u in range(len(labels)):
        if not numbers[labels[u]]:
            count += 1
            numbers[labels[u]] = count
        labels[u] = numbers[labels[u]] - 1
    return count
