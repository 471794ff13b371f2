"""Running independent tasks on all cores, or on any `concurrent.futures.Executor`."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from kithnet.checks import check_count
from kithnet.runtime import progress

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_WORKERS = 1024
_TASKS_AHEAD_ELSEWHERE = 256  # an executor does not say how many workers it has

_workers: int | None = None


def set_workers(count: int | None) -> None:
    """Use `count` threads from now on, or with None all cores. Results do not depend on it."""
    global _workers
    _workers = None if count is None else check_count("workers", count, 1, _MAX_WORKERS)


def worker_count() -> int:
    """The threads that a call from here may use: one inside a task, whose siblings are busy."""
    if progress.worker.stop:
        return 1
    if _workers:
        return _workers
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_tasks(
    work: Callable[[Shared, Item], Result],
    shared: Shared,
    items: Iterable[Item],
    executor: Executor | None = None,
) -> Iterator[Result]:
    """Yield `work(shared, item)` for each item in order, holding only a few results at a time.

    A long task calls `progress.checkpoint` or advances a bar between chunks, so that it ends
    soon after Ctrl-C.
    """
    items = list(items)
    threads = min(worker_count(), len(items))
    if executor is not None:
        yield from _in_order(executor, work, shared, items, _TASKS_AHEAD_ELSEWHERE)
    elif threads <= 1:
        for item in items:
            progress.checkpoint()
            yield work(shared, item)
    else:
        stop = threading.Event()
        with ThreadPoolExecutor(threads, "kithnet", _become_worker, (stop,)) as pool:
            try:
                yield from _in_order(pool, work, shared, items, 2 * threads)
            finally:
                stop.set()


def _become_worker(stop: threading.Event) -> None:
    progress.worker.stop = stop


def _in_order(
    executor: Executor,
    work: Callable[[Shared, Item], Result],
    shared: Shared,
    items: list[Item],
    ahead: int,
) -> Iterator[Result]:
    submitted = (executor.submit(work, shared, item) for item in items)
    pending: deque[Future[Result]] = deque(islice(submitted, ahead))
    try:
        while pending:
            result = pending[0].result()
            pending.popleft()
            pending.extend(islice(submitted, 1))
            yield result
    finally:
        for future in pending:
            future.cancel()
