"""Sums over each node's neighbours: the product of the adjacency matrix and a vector."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Ints, Unsigned
from kithnet.measures.spans import Spans, share_rows
from kithnet.network import Network
from kithnet.runtime.compiling import kernel

Numbers = NDArray[Any]  # whole or floating

_BLOCK = 2048


def sum_over_neighbors(network: Network, values: Numbers, totals: Numbers) -> None:
    """Fill `totals` with the sum of `values` over each node's neighbours."""
    indices = network.indices.view(np.uint32)

    def work(spans: Spans) -> None:
        running = np.zeros(_BLOCK + 1, totals.dtype)
        for first, stop in spans:
            _sum(network.indptr[first : stop + 1], indices, values, running, totals[first:stop])

    share_rows(work, network.indptr, 800_000)  # less is over before a thread has started


@kernel
def _sum(
    indptr: Ints, indices: Unsigned, values: Numbers, running: Numbers, totals: Numbers
) -> None:
    """Rows are differences of running sums: a loop for each short row would be mispredicted."""
    node, carried = np.uint64(0), running[0]
    for start in range(indptr[0], indptr[-1] + 1, _BLOCK):
        block = indices[start : min(start + _BLOCK, indptr[-1])]
        total = running[0]
        for place in range(len(block)):
            total += values[block[place]]
            running[place + 1] = total
        ends, before = indptr[1:], -carried
        while node < len(totals) and ends[node] <= start + len(block):
            after = running[np.uint64(ends[node] - start)]
            totals[node], before = after - before, after
            node += np.uint64(1)
        carried = total - before
