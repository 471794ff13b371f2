"""Printing: results to standard output; notes and progress to standard error."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from kithnet.runtime import progress
from kithnet.tables import printable

_QUIET_SECONDS = 0.5  # shorter work gets no bar


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(document: object) -> None:
    """Print dataclasses, containers and NumPy values; NaN becomes null."""
    import msgspec

    encoded = msgspec.json.encode(document, enc_hook=lambda value: value.tolist())
    print(msgspec.json.format(encoded, indent=2).decode())


class TerminalDisplay(progress.Display):
    """Progress bars on a terminal, and each announcement once."""

    def __init__(self) -> None:
        self._announced: set[str] = set()
        self._bars: Any = None

    def announce(self, message: str) -> None:
        if message not in self._announced:
            self._announced.add(message)
            note(message)

    @contextmanager
    def bar(self, description: str, total: float) -> Iterator[progress.Advance]:
        start, done, task = time.monotonic(), 0.0, None
        on_terminal, lock = sys.stderr.isatty(), threading.Lock()

        def advance(amount: float) -> None:
            nonlocal done, task
            with lock:  # worker threads may advance one bar
                done += amount
                if task is not None:
                    self._bars.update(task, completed=done)
                elif on_terminal and done < total and time.monotonic() - start > _QUIET_SECONDS:
                    task = shown.enter_context(self._shown(description, total, done))

        with ExitStack() as shown:
            yield advance

    @contextmanager
    def _shown(self, description: str, total: float, done: float) -> Iterator[Any]:
        from rich.console import Console
        from rich.progress import Progress

        if self._bars is None:
            self._bars = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
        task = self._bars.add_task(description, total=total, completed=done)
        self._bars.start()
        try:
            yield task
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()
