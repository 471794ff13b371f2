"""How long work tells of its progress and hears that it should stop. Nothing here prints."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, contextmanager, nullcontext

Advance = Callable[[float], None]


class Display:
    """Shows nothing. The command line installs one that draws bars."""

    def bar(self, description: str, total: float) -> AbstractContextManager[Advance]:
        return nullcontext(lambda amount: None)

    def announce(self, message: str) -> None:
        """Tell the user why nothing seems to happen."""


class _Worker(threading.local):
    stop: threading.Event | None = None  # set only in the threads of `parallel`


display = Display()
worker = _Worker()


@contextmanager
def track(description: str, total: float) -> Iterator[Advance]:
    """Yield a function to call after each bounded chunk of work, with the chunk's size."""
    with (Display() if worker.stop else display).bar(description, total) as show:

        def advance(amount: float) -> None:
            checkpoint()
            show(amount)

        yield advance


def checkpoint() -> None:
    """End a worker thread's task if its caller has gone: Ctrl-C reaches only the main thread."""
    if worker.stop and worker.stop.is_set():
        raise CancelledError


def announce(message: str) -> None:
    display.announce(message)
