"""Running independent tasks on all cores, or on any `concurrent.futures.Executor`."""

import os
import pickle
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias, TypeVar

from kithnet.checks import check_count
from kithnet.errors import ParameterError
from kithnet.runtime import progress

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")
Work: TypeAlias = Callable[[Any], Any]

_MAX_WORKERS = 1024
_WAIT_SECONDS = 0.1
_QUICK_ARCS = 5_000_000  # crossed in a quarter of a second, even if each misses the cache
_TASKS_AHEAD_ELSEWHERE = 256  # an executor does not say how many workers it has

_workers: int | None = None


class SharingExecutor(Executor, ABC):
    """An executor with its own way to send what all tasks share to each worker once."""

    @abstractmethod
    def share(self, work: Work) -> AbstractContextManager[Work]:
        """Send `work`, and give a stand-in for it that costs nothing to send."""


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
    if executor is not None and not hasattr(executor, "submit"):
        raise ParameterError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    items = list(items)
    threads = min(worker_count(), len(items))
    if executor is None and threads <= 1:
        for item in items:
            progress.checkpoint()
            yield work(shared, item)
        return
    with ExitStack() as stack:
        ahead = _TASKS_AHEAD_ELSEWHERE if executor else 2 * threads
        executor = executor or stack.enter_context(ThreadPoolExecutor(threads, "kithnet"))
        task = stack.enter_context(_shared(partial(work, shared), executor))
        yield from _in_order(executor, task, items, ahead)


def run_tasks(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`map_tasks` on this machine's threads, to the end. So `work` may be a closure."""
    return list(map_tasks(lambda _, item: work(item), None, items))


def interruptible(kernel: Callable[..., Result], arcs: int) -> Callable[..., Result]:
    """A kernel that crosses all `arcs` in one call, made to give way to Ctrl-C.

    A long call runs on a thread of its own, which an interrupt leaves to finish unheeded. So the
    kernel may write only to arrays that are dropped with its caller.
    """

    def call_aside(*arguments: Any) -> Result:
        future: Future[Result] = Future()

        def work() -> None:
            try:
                future.set_result(kernel(*arguments))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=work, name="kithnet", daemon=True).start()
        return _await(future)

    return kernel if arcs < _QUICK_ARCS else call_aside


def run_as_task(work: Work, stop: threading.Event | None, item: Any) -> Any:
    """Call `work(item)` so that it starts no threads of its own, and ends if `stop` is set."""
    before, progress.worker.stop = progress.worker.stop, stop or threading.Event()
    try:
        progress.checkpoint()
        return work(item)
    finally:
        progress.worker.stop = before


@contextmanager
def _shared(work: Work, executor: Executor) -> Iterator[Work]:
    """`work` in the form that is cheapest to hand to this executor again and again."""
    if isinstance(executor, SharingExecutor):
        with executor.share(work) as stand_in:
            yield stand_in
    elif isinstance(executor, ThreadPoolExecutor):
        stop = threading.Event()
        try:
            yield partial(run_as_task, work, stop)
        finally:
            stop.set()
    elif isinstance(executor, ProcessPoolExecutor):
        with TemporaryDirectory(prefix="kithnet-") as folder:  # which only this user can open
            file = Path(folder, "work")
            file.write_bytes(pickle.dumps(work))
            yield partial(_run_from_file, file)
    else:
        yield partial(run_as_task, work, None)


def _run_from_file(file: Path, item: Any) -> Any:
    return run_as_task(_load(file), None, item)


@lru_cache(maxsize=1)
def _load(file: Path) -> Any:
    return pickle.loads(file.read_bytes())


def _await(future: Future[Result]) -> Result:
    """In short waits, since Polars' signal handler keeps Ctrl-C from ending a long one."""
    while not future.done():
        progress.checkpoint()
        with suppress(TimeoutError):
            future.exception(_WAIT_SECONDS)
    return future.result()


def _in_order(executor: Executor, task: Work, items: list[Any], ahead: int) -> Iterator[Any]:
    submitted = (executor.submit(task, item) for item in items)
    pending: deque[Future[Any]] = deque()
    try:
        pending.extend(islice(submitted, ahead))
        while pending:
            result = _await(pending[0])
            pending.popleft()
            pending.extend(islice(submitted, 1))
            yield result
    finally:
        for future in pending:
            future.cancel()
