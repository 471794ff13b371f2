"""Clusters of nodes that only ever merge. `parents` starts at -1 for every node."""

from kithnet.arrays import Ints
from kithnet.runtime.compiling import part


@part
def root(parents: Ints, node: int) -> int:
    """The node that stands for a cluster. Its own entry is minus the cluster's size."""
    top = node
    while parents[top] >= 0:
        top = parents[top]
    if top != node:
        parents[node] = top
    return top


@part
def unite(parents: Ints, u: int, v: int) -> int:
    """Merge two nodes' clusters, and count the pairs of nodes that this connects."""
    a, b = root(parents, u), root(parents, v)
    if a == b:
        return 0
    if parents[a] > parents[b]:
        a, b = b, a
    pairs: int = parents[a] * parents[b]
    parents[a] += parents[b]
    parents[b] = a
    return pairs
