"""Kernels that build and walk compressed sparse rows: `indices[indptr[u]:indptr[u + 1]]`."""

import numpy as np

from kithnet.arrays import Ints
from kithnet.runtime.compiling import kernel


def build_rows(node_count: int, edges: Ints) -> tuple[Ints, Ints]:
    """Sorted rows of both directions of each valid int32 pair, without loops or repeats."""
    arcs = np.empty(2 * len(edges), np.int64)
    arcs = arcs[: _pack_arcs(edges, arcs)]
    arcs.sort()
    indptr = np.zeros(node_count + 1, np.int64)
    indices = np.empty(len(arcs), np.int32)
    _unpack_arcs(arcs, indptr, indices)
    return indptr, indices[: indptr[-1]]


@kernel
def _pack_arcs(edges: Ints, arcs: Ints) -> int:
    count = 0
    for edge in range(len(edges)):
        u, v = np.int64(edges[edge, 0]), np.int64(edges[edge, 1])
        arcs[count] = u << 32 | v
        arcs[count + 1] = v << 32 | u
        count += 2 * int(u != v)
    return count


@kernel
def _unpack_arcs(arcs: Ints, indptr: Ints, indices: Ints) -> None:
    count, previous = 0, -1
    for arc in arcs:
        indices[count] = arc & 0xFFFFFFFF
        count += arc != previous
        indptr[(arc >> 32) + 1] = count
        previous = arc
    for node in range(1, len(indptr)):
        indptr[node] = max(indptr[node], indptr[node - 1])


@kernel
def list_edges(indptr: Ints, indices: Ints, edges: Ints) -> None:
    count = 0
    for u in range(len(indptr) - 1):
        for v in indices[indptr[u] : indptr[u + 1]]:
            if u < v:
                edges[count, 0], edges[count, 1] = u, v
                count += 1


@kernel
def label_components(indptr: Ints, indices: Ints, component: Ints) -> None:
    """Number the components in the order of their first nodes, by union-find."""
    parent = component  # every node points at a lower one, so the labels can replace the tree
    for u in range(len(parent)):
        parent[u] = root = u
        for v in indices[indptr[u] : indptr[u + 1]]:
            if v > u:
                break
            while parent[v] != v:
                parent[v] = parent[parent[v]]
                v = parent[v]
            parent[max(v, root)] = min(v, root)
            root = min(v, root)
    count = 0
    for u in range(len(parent)):
        if parent[u] == u:
            component[u] = count
            count += 1
        else:
            component[u] = component[parent[u]]
