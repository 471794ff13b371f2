"""Distances between nodes: their mean, and their distribution."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Flags, Floats, Ints
from kithnet.checks import check_count
from kithnet.measures.bitsets import BITS
from kithnet.measures.curve import Curve, shares
from kithnet.measures.search import Batches, Distances, search_singly, search_together
from kithnet.measures.skeleton import Skeleton, fold_trees, lay_out
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.parallel import run_tasks, worker_count
from kithnet.runtime.streams import stream

# Work is counted in arcs that a batch crosses, each of which takes about a nanosecond.
_QUICK_MEAN = 500_000_000
_QUICK_DISTRIBUTION = 30_000_000
_WORTH_THREADS = 2_000_000
_NODES_IN_ALL_THREADS = 10_000_000  # each thread takes about 160 bytes a node
_DEEP = 40  # with distances spread wider than this, sources no longer share their steps


class Estimate(NamedTuple):
    value: float
    error: float
    """The standard error, which is zero for an exact value."""


def path_length(network: NetworkLike, *, exact: bool | None = None, seed: int = 0) -> float:
    """L: the mean distance over the pairs of nodes that can reach each other.

    By default it is exact where that is quick, and otherwise estimated from sources drawn with
    `seed`. `exact=True` never samples; `exact=False` samples wherever that is quicker.
    """
    return estimate_path_length(network, exact=exact, seed=seed).value


def estimate_path_length(
    network: NetworkLike, *, exact: bool | None = None, seed: int = 0
) -> Estimate:
    """`path_length` with its standard error."""
    network, seed = as_network(network), check_count("seed", seed)
    if not network.edge_count:
        return Estimate(math.nan, math.nan)
    weights, total = fold_trees(network)
    skeleton = lay_out(network, weights)
    sampled = _too_slow(skeleton, exact, _QUICK_MEAN)
    at_node = sum(found.at_node for found in _search_all(skeleton, ~sampled))
    total += float((at_node * skeleton.weights.astype(float)).sum())
    variance = 0.0
    for sample in _search_samples(skeleton, sampled, seed):
        part = _estimate_total(sample)
        total, variance = total + part.value, variance + part.error**2
    sizes = np.bincount(network.components)
    pairs = int(sizes @ (sizes - 1))
    return Estimate(total / pairs, math.sqrt(variance) / pairs)


def distance_distribution(
    network: NetworkLike, *, exact: bool | None = None, seed: int = 0
) -> Curve:
    """The share of pairs at each distance, among those that can reach each other.

    `exact` and `seed` are as in `path_length`, but the default turns to sampling sooner.
    """
    network, seed = as_network(network), check_count("seed", seed)
    skeleton = lay_out(network, np.ones(network.node_count, np.int64))
    sampled = _too_slow(skeleton, exact, _QUICK_DISTRIBUTION)
    pairs = np.zeros(len(skeleton.indptr))
    pairs += sum(found.pairs for found in _search_all(skeleton, ~sampled))
    for sample in _search_samples(skeleton, sampled, seed):
        scale = len(sample.weights) / sample.sources.size
        for found in sample.found:
            pairs[: len(found.pairs)] += scale * found.pairs
    pairs[0] = 0
    return shares(pairs)


def _work(skeleton: Skeleton) -> Floats:
    """Roughly what searching from every node of each component costs."""
    batches = -(-np.diff(skeleton.starts) // BITS)
    rounds = np.where(skeleton.spreads > _DEEP, BITS, 3 * skeleton.spreads)
    arcs = np.diff(skeleton.indptr[skeleton.starts])
    work: Floats = arcs.astype(float) * batches * rounds
    return work


def _too_slow(skeleton: Skeleton, exact: bool | None, quick: int) -> Flags:
    limit = quick if exact is None else math.inf if exact else 0
    return (_work(skeleton) > limit) & (np.diff(skeleton.starts) > 2 * BITS)


def _search_all(skeleton: Skeleton, chosen: Flags) -> Iterator[Distances]:
    """Search from every node of the chosen components, and yield the result in parts."""
    if not chosen.any():
        return
    component = np.repeat(np.arange(len(chosen)), np.diff(skeleton.starts))
    sources = np.argsort(component << 32 | skeleton.weights, kind="stable")
    weights = skeleton.weights[sources]
    threads = min(worker_count(), max(_NODES_IN_ALL_THREADS // len(sources), 2))
    if _work(skeleton)[chosen].sum() < _WORTH_THREADS:
        threads = 1
    for deep in (False, True):
        alike = chosen & ((skeleton.spreads > _DEEP) == deep)
        if alike.any():
            bounds = _batch_bounds(skeleton.starts[:-1][alike], skeleton.starts[1:][alike])
            hands = [
                Batches(sources, weights, *bounds[:, hand::threads].copy())
                for hand in range(min(threads, bounds.shape[1]))
            ]
            yield from _run(skeleton.indptr, skeleton.indices, hands, deep)


def _batch_bounds(low: Ints, high: Ints) -> Ints:
    """The `first`, `last`, `low` and `high` of the batches that cover these components."""
    counts = -((low - high) // BITS)
    low, high = np.repeat(low, counts), np.repeat(high, counts)
    first = low + BITS * (np.arange(len(low)) - np.repeat(np.cumsum(counts) - counts, counts))
    return np.array([first, np.minimum(first + BITS, high), low, high])


class _Sample(NamedTuple):
    """Searches of one component from two independent draws of its nodes, by weight."""

    weights: Ints
    sources: Ints
    found: list[Distances]


def _search_samples(skeleton: Skeleton, chosen: Flags, seed: int) -> Iterator[_Sample]:
    for component in np.flatnonzero(chosen).tolist():
        low, high = skeleton.starts[component : component + 2].tolist()
        indptr = skeleton.indptr[low : high + 1]
        indices = skeleton.indices[indptr[0] : indptr[-1]] - low
        weights = skeleton.weights[low:high]
        deep = skeleton.spreads[component] > _DEEP
        count = BITS // 8 if deep else BITS
        draws = stream(seed, component).integers(weights.sum(), size=(2, count))
        sources = np.searchsorted(np.cumsum(weights), draws, side="right")
        bounds = np.array([[0], [count], [0], [high - low]])
        hands = [Batches(drawn, np.ones(count, np.int64), *bounds) for drawn in sources]
        yield _Sample(weights, sources, _run(indptr - indptr[0], indices, hands, deep))


def _estimate_total(sample: _Sample) -> Estimate:
    """The sum of distances over a component's ordered pairs, from draws S and T of its nodes V.

    With d for a mean distance, it takes d(S, V) + d(T, V) - d(S, T). How central the draws
    happen to be cancels out, so the error falls with the number of sources, not with its root.
    """
    count, size = sample.sources.shape[1], float(sample.weights.sum())
    to_first, to_second = (found.at_node / count for found in sample.found)
    mean = np.average(to_first + to_second, weights=sample.weights)
    mean -= to_first[sample.sources[1]].mean()
    gap = to_first - to_second
    spread = np.average(
        (gap - np.average(gap, weights=sample.weights)) ** 2, weights=sample.weights
    )
    return Estimate(float(mean) * size**2, math.sqrt(spread / (2 * count)) * size**2)


def _run(indptr: Ints, indices: Ints, hands: list[Batches], deep: bool) -> list[Distances]:
    search = search_singly if deep else search_together
    with progress.track("Measuring distances", sum(len(hand.first) for hand in hands)) as advance:
        return run_tasks(lambda hand: search(indptr, indices, hand, advance), hands)
