"""Sharing a network's rows among threads."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeVar

import numpy as np

from kithnet.arrays import Ints
from kithnet.runtime import progress
from kithnet.runtime.parallel import run_tasks, worker_count

Result = TypeVar("Result")
Spans = Iterator[tuple[int, int]]


def share_rows(work: Callable[[Spans], Result], indptr: Ints, arcs_a_span: int) -> list[Result]:
    """Call `work` once a thread, with the `(first, stop)` nodes of the spans that fall to it."""
    size, arcs = len(indptr) - 1, int(indptr[-1])
    if arcs < 2 * arcs_a_span:
        return [work(iter([(0, size)]))]
    cuts = np.searchsorted(indptr, range(arcs_a_span, arcs, arcs_a_span))
    waiting = list(pairwise([0, *cuts.tolist(), size]))
    threads = min(worker_count(), len(waiting))
    shared = iter(waiting)

    def spans() -> Spans:
        for span in shared:
            progress.checkpoint()
            yield span

    return run_tasks(work, [spans() for _ in range(threads)])
