import threading
from concurrent.futures import CancelledError
from contextlib import nullcontext

import pytest

from kithnet.runtime import progress
from kithnet.runtime.parallel import run_as_task


@pytest.fixture
def heard(monkeypatch):
    calls = []

    def bar(description, total):
        calls.append((description, total))
        return nullcontext(calls.append)

    monkeypatch.setattr(progress.display, "bar", bar)
    return calls


def count_to(total):
    with progress.track("Counting", total) as advance:
        for _ in range(total):
            advance(1)


def test_the_display_hears_each_step(heard):
    count_to(2)
    assert heard == [("Counting", 2), 1, 1]


def test_tasks_draw_no_bars_of_their_own(heard):
    run_as_task(count_to, None, 2)
    assert heard == []


def test_advancing_ends_a_task_whose_caller_has_gone():
    stop = threading.Event()

    def work(total):
        stop.set()
        count_to(total)

    with pytest.raises(CancelledError):
        run_as_task(work, stop, 2)
    count_to(2)  # this thread is no longer a task
