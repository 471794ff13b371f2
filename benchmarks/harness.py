"""What the suites share. A suite is a module whose `run(tiny)` yields `Row`s."""

import subprocess
import sys
import time
from dataclasses import dataclass

# The peak that a parent hears of would include the parent's own.
_TELL_MEMORY = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Usage:
    seconds: float
    gigabytes: float


def seconds(work, repeats=3, warm_up=True):
    """The best wall-clock time of `work()`. Slow work is not repeated past two seconds."""
    if warm_up:
        work()
    times = []
    while len(times) < repeats and sum(times) < 2:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def speedup(work, ours, peer, theirs, at_least=None):
    """A row for our time against a peer's."""
    ratio = theirs / ours
    measured = f"{ratio:,.{1 if ratio < 20 else 0}f}x {peer} ({ours:.3g} s against {theirs:.3g} s)"
    if at_least is None:
        return Row(work, measured)
    return Row(work, measured, f"{at_least:g}x", ratio >= at_least)


def fresh_python(code, *arguments, folder=None):
    """The seconds and peak resident gigabytes of a new process that runs `code` (Linux only)."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", f"{_TELL_MEMORY}\n{code}", *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    taken = time.perf_counter() - start
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Usage(taken, int(done.stdout.split("VmHWM:")[-1].split()[0]) * 1024 / 1e9)


def peak_gigabytes(code):
    return fresh_python(code).gigabytes
