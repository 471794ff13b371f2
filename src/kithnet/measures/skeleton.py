"""A network laid out for searching: pendant trees folded away, and near nodes numbered alike."""

from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.network import Network
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel
from kithnet.runtime.parallel import interruptible


class Skeleton(NamedTuple):
    """Rows in which component c has the nodes from `starts[c]` up to `starts[c + 1]`."""

    indptr: Ints
    indices: Ints
    weights: Ints  # how many of the network's nodes each stands for
    starts: Ints
    spreads: Ints  # of each component: over how many distances the bulk of its nodes lie


def fold_trees(network: Network) -> tuple[Ints, float]:
    """Fold each pendant tree into the node that it hangs from.

    Returns how many nodes each now stands for, which is zero for the folded ones, and the
    distance that all ordered pairs travel along the folded edges.
    """
    weights = np.ones(network.node_count, np.int64)
    sizes = np.bincount(network.components)
    degrees = network.degrees.astype(np.int32)
    fold = interruptible(_fold, len(network.indices))
    return weights, fold(
        network.indptr, network.indices, network.components, sizes, degrees, weights
    )


@kernel
def _fold(
    indptr: Ints, indices: Ints, components: Ints, sizes: Ints, degrees: Ints, weights: Ints
) -> float:
    travelled = 0.0
    for leaf in range(len(degrees)):
        while degrees[leaf] == 1:
            arc = indptr[leaf]
            while weights[indices[arc]] == 0:
                arc += 1
            stem = indices[arc]
            travelled += 2.0 * weights[leaf] * (sizes[components[leaf]] - weights[leaf])
            weights[stem] += weights[leaf]
            weights[leaf] = degrees[leaf] = 0
            degrees[stem] -= 1
            leaf = stem
    return travelled


def lay_out(network: Network, weights: Ints) -> Skeleton:
    """Renumber the nodes of positive weight breadth first, leaving out those with no edge."""
    size = network.node_count
    numbers = np.where(weights > 0, np.int32(-1), np.int32(-2))
    order = np.empty(size, np.int32)
    out = Skeleton(
        np.zeros(size + 1, np.int64),
        np.empty(len(network.indices) + 1, np.uint32),
        weights,
        np.zeros(size // 2 + 1, np.int64),
        np.zeros(size // 2 + 1, np.int64),
    )
    renumber = interruptible(_renumber, len(network.indices))
    count = renumber(network.indptr, network.indices, numbers, order, out)
    size = out.starts[count]
    return Skeleton(
        out.indptr[: size + 1],
        out.indices,
        weights[order[:size]],
        out.starts[: count + 1],
        out.spreads[:count],
    )


@kernel
def _renumber(indptr: Ints, indices: Ints, numbers: Ints, order: Ints, out: Skeleton) -> int:
    """`numbers` starts at -1 for nodes to visit and -2 for the others. Returns the components."""
    components = head = tail = arcs = 0
    for root in range(len(numbers)):
        if numbers[root] != -1:
            continue
        numbers[root], order[tail] = tail, root
        tail += 1
        first, level_end, squares = head, tail, 1
        while head < tail:
            if head == level_end:
                level_end, squares = tail, squares + (tail - head) ** 2
            if head + 16 < tail:
                prefetch(indptr, order[head + 16])
                prefetch(indices, indptr[order[head + 8]])
            for v in indices[indptr[order[head]] : indptr[order[head] + 1]]:
                if numbers[v] == -1:
                    numbers[v], order[tail] = tail, v
                    tail += 1
                out.indices[arcs] = numbers[v]
                arcs += numbers[v] >= 0
            head += 1
            out.indptr[head] = arcs
        if tail == first + 1:
            head = tail = tail - 1
        else:
            out.spreads[components] = (tail - first) ** 2 // squares
            out.starts[components + 1] = tail
            components += 1
    return components
