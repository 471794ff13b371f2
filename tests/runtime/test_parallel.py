import _thread
import multiprocessing
import threading
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import nullcontext
from operator import add

import pytest
from numba.core.caching import NullCache

from kithnet.errors import ParameterError
from kithnet.runtime import progress
from kithnet.runtime.compiling import kernel
from kithnet.runtime.parallel import (
    interruptible,
    map_tasks,
    run_as_task,
    set_workers,
    worker_count,
)


class Immediate(Executor):
    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture(autouse=True)
def two_threads():
    set_workers(2)
    yield
    set_workers(None)


@pytest.mark.parametrize("executor", [nullcontext, ThreadPoolExecutor, Immediate])
def test_results_come_in_order(executor):
    with executor() as pool:
        assert list(map_tasks(add, 1000, range(600), pool)) == list(range(1000, 1600))
        assert list(map_tasks(add, 1000, [], pool)) == []


@pytest.mark.parametrize("executor", [nullcontext, ThreadPoolExecutor, Immediate])
def test_a_task_starts_no_threads_of_its_own(executor):
    with executor() as pool:
        assert set(map_tasks(lambda *_: worker_count(), None, range(4), pool)) == {1}
    assert worker_count() == 2


def test_tasks_run_side_by_side():
    meeting = threading.Barrier(2, timeout=30)
    assert sorted(map_tasks(lambda *_: meeting.wait(), None, range(2))) == [0, 1]


def test_only_a_few_tasks_run_ahead_of_the_reader():
    started = []
    results = map_tasks(list.append, started, range(1000))
    next(results)
    results.close()
    assert len(started) <= 5


@pytest.mark.parametrize("executor", [nullcontext, ThreadPoolExecutor])
def test_a_failure_reaches_the_caller_and_stops_the_other_tasks(executor):
    running, stopped = threading.Event(), []

    def work(_, item):
        if item == 0:
            running.wait(30)
            raise ZeroDivisionError
        running.set()
        try:
            while True:
                progress.checkpoint()
        except CancelledError:
            stopped.append(item)

    with executor() as pool, pytest.raises(ZeroDivisionError):
        list(map_tasks(work, None, range(2), pool))
    assert stopped == [1]


def test_what_tasks_share_is_pickled_once_for_a_process_pool():
    pickled = []

    class Counted(int):
        def __reduce__(self):
            pickled.append(self)
            return int, (int(self),)

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for shared in (1000, 2000):
            results = map_tasks(add, Counted(shared), range(500), pool)
            assert list(results) == list(range(shared, shared + 500))
    assert pickled == [1000, 2000]


@pytest.mark.parametrize("count", [0, -1, 1.5, 10**6])
def test_impossible_worker_counts(count):
    with pytest.raises(ParameterError, match="workers"):
        set_workers(count)


def test_a_long_kernel_gives_way_to_an_interrupt_and_is_left_to_finish():
    released = threading.Event()

    def endless():
        _thread.interrupt_main()
        released.wait(60)

    with pytest.raises(KeyboardInterrupt):
        interruptible(endless, 10**9)()
    assert any(thread.daemon and thread.name == "kithnet" for thread in threading.enumerate())
    released.set()


def test_a_long_kernel_hands_back_its_result_or_its_error():
    assert interruptible(divmod, 10**9)(7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        interruptible(divmod, 10**9)(7, 0)


def test_a_task_stops_compiling_once_its_caller_has_gone_and_the_kernel_still_works():
    stop, double = threading.Event(), kernel(lambda value: 2 * value)
    double._cache = NullCache()

    def abandoned(value):
        stop.set()
        return double(value)

    with pytest.raises(KeyboardInterrupt):
        run_as_task(abandoned, stop, 1)
    assert not double.signatures
    assert double(1) == 2
