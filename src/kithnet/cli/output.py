"""Printing: results to standard output; notes and progress to standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kithnet.runtime import progress
from kithnet.tables import printable

_QUIET_SECONDS = 0.5  # shorter work gets no bar


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def print_json(document: object) -> None:
    """Print dataclasses, containers and NumPy values as ASCII; NaN becomes null."""
    import json

    import msgspec

    text = json.dumps(msgspec.to_builtins(document, enc_hook=lambda value: value.tolist()))
    print(json.dumps(json.loads(text, parse_constant=lambda _: None), indent=2))


class TerminalDisplay(progress.Display):
    """Progress bars on a terminal, and each announcement once."""

    def __init__(self) -> None:
        self._announced: set[str] = set()
        self._bars: Any = None
        self._lock = threading.Lock()  # timers show bars, and worker threads may advance one

    def announce(self, message: str) -> None:
        if message not in self._announced:
            self._announced.add(message)
            note(message)

    @contextmanager
    def bar(self, description: str, total: float) -> Iterator[progress.Advance]:
        """It appears by the clock, since a first step can take long."""
        done, task = 0.0, None

        def show() -> None:
            nonlocal task
            with self._lock:
                self._bars = self._bars or _new_bars()
                task = self._bars.add_task(description, total=total, completed=done)
                self._bars.start()

        def advance(amount: float) -> None:
            nonlocal done
            with self._lock:
                done += amount
                if task is not None:
                    self._bars.update(task, completed=done)

        timer = threading.Timer(_QUIET_SECONDS, show)
        timer.daemon = True
        if sys.stderr.isatty():
            timer.start()
        try:
            yield advance
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()
            with self._lock:
                if task is not None:
                    self._bars.remove_task(task)
                    if not self._bars.tasks:
                        self._bars.stop()


def _new_bars() -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = "{task.description}", BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
