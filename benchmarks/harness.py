"""What the suites share. A suite is a module whose `run(tiny)` yields `Row`s."""

import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def seconds(work, repeats=3, warm_up=True):
    """The best wall-clock time of `work()`. Slow work is not repeated past ten seconds."""
    if warm_up:
        work()
    times = []
    while len(times) < repeats and sum(times) < 10:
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


def peak_gigabytes(code):
    """The peak resident memory of a fresh Python that runs `code` (Linux only)."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}\n{report}"], capture_output=True, text=True, check=True
    )
    return int(done.stdout.split()[-1]) * 1024 / 1e9
