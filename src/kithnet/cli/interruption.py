"""Ctrl-C that lands where Python cannot raise it, as in the compiler's callbacks from C."""

import _thread
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_AGAIN_SECONDS = 0.3


@contextmanager
def no_lost_interrupt() -> Iterator[None]:
    """Such a Ctrl-C is sent again, and takes the place of any error that it caused meanwhile."""
    usual, again = sys.unraisablehook, list[threading.Timer]()

    def hook(lost: Any) -> None:
        if lost.exc_type is KeyboardInterrupt:
            again.append(threading.Timer(_AGAIN_SECONDS, _thread.interrupt_main))
            again[-1].start()
        else:
            usual(lost)

    sys.unraisablehook = hook
    try:
        yield
    finally:
        sys.unraisablehook = usual
        for timer in again:
            timer.cancel()
        if again:
            raise KeyboardInterrupt
