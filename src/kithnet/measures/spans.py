"""Sharing a network's rows among threads."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from kithnet.arrays import Ints
from kithnet.rows import cut_rows
from kithnet.runtime import progress
from kithnet.runtime.parallel import run_tasks, worker_count

Result = TypeVar("Result")
Spans = Iterator[tuple[int, int]]


def share_rows(work: Callable[[Spans], Result], indptr: Ints, arcs_a_span: int) -> list[Result]:
    """Call `work` once a thread, with the `(first, stop)` nodes of the spans that fall to it."""
    waiting = cut_rows(indptr, arcs_a_span)
    if len(waiting) == 1:
        return [work(iter(waiting))]
    threads = min(worker_count(), len(waiting))
    shared = iter(waiting)

    def spans() -> Spans:
        for span in shared:
            progress.checkpoint()
            yield span

    return run_tasks(work, [spans() for _ in range(threads)])
