"""The compiled event loop that runs every process.

A process gives `drive` four parts, each called with the `Run` and the process's own rule:

- `begin` sets a run up, once its starters stand first in `reached`;
- `wait` returns the time until the next event, or infinity when the run is over;
- `happen` carries that event out, and returns whether it changed anything. It may go on with later
  ones and move `now.time` along, but not past `now.next_trace` or the time limit;
- `observe` writes the levels that the curves follow.

All state is in arrays, so the loop can return at any event and resume. Each run has its own seed
and leaves nothing behind, so results do not depend on how runs are split into batches.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints, Words
from kithnet.runtime.compiling import part
from kithnet.spreading.dice import pick
from kithnet.spreading.state import ACTIVE, UNTOUCHED, Run, reach

TRACE_POINTS = 256
ENDING = np.dtype(
    [
        ("size", "i8"),
        ("peak", "i8"),
        ("peak_time", "f8"),
        ("duration", "f8"),
        ("trace_step", "f8"),
        ("trace_points", "i8"),
        ("timed_out", "?"),
    ],
    align=True,
)

_EFFORT_A_CALL = 1 << 20  # events or edges: about a tenth of a second when each misses the cache
_FINEST_STEP = 2.0**-40


class Batch(NamedTuple):
    """The runs to make, and what is kept of them."""

    seeds: Words
    starters: Ints
    random_starters: int
    time_limit: float
    endings: Any
    final_levels: Floats
    traces: Floats
    """For the first runs only: the levels at each multiple of the run's `trace_step`."""
    hits: Ints
    """The number of runs that affected each node."""


@part
def observe_outbreak(run: Run, rule: Any, levels: Floats) -> None:
    levels[0], levels[1] = run.now.active, run.now.reached


@part
def drive(
    run: Run,
    batch: Batch,
    rule: Any,
    begin: Callable[[Run, Any], None],
    wait: Callable[[Run, Any], float],
    happen: Callable[[Run, Any], bool],
    observe: Callable[[Run, Any, Floats], None],
) -> None:
    """Work on the batch for a bounded while. It is finished when `now.index` passes its end."""
    now = run.now
    now.effort = 0
    while now.index < len(batch.seeds) and now.effort < _EFFORT_A_CALL:
        ending, levels = batch.endings[now.index], batch.final_levels[now.index]
        if not now.under_way:
            _open(run, batch)
            begin(run, rule)
        while now.under_way and now.effort < _EFFORT_A_CALL:
            if now.active > ending.peak:
                ending.peak, ending.peak_time = now.active, now.time
            time = now.time + wait(run, rule)
            over = time == math.inf or time > batch.time_limit
            if over or time > now.next_trace:
                observe(run, rule, levels)
                _trace(run, batch, time)
            if over:
                _close(run, batch, time < math.inf)
            else:
                now.time = time
                now.effort += 1
                if happen(run, rule):
                    ending.duration = now.time


@part
def _open(run: Run, batch: Batch) -> None:
    now, nodes = run.now, len(run.status)
    now.dice, now.time, now.reached, now.under_way = batch.seeds[now.index], 0.0, 0, 1
    now.next_trace = 0.0 if now.index < len(batch.traces) else math.inf
    batch.endings[now.index].trace_step = _FINEST_STEP
    for starter in batch.starters:
        reach(run, starter, ACTIVE)
    for last in range(nodes - batch.random_starters, nodes):  # Floyd's sample without repeats
        node = pick(run, last + 1)
        reach(run, node if run.status[node] == UNTOUCHED else last, ACTIVE)
    now.active = now.reached


@part
def _trace(run: Run, batch: Batch, until: float) -> None:
    """Write the present levels at each grid time before `until`.

    The grid's step doubles whenever the run outgrows it. Steps are powers of two, so that any
    run's grid holds the times of every coarser one.
    """
    index = run.now.index
    if index >= len(batch.traces) or until == math.inf:
        return
    until = min(until, batch.time_limit)
    ending, trace = batch.endings[index], batch.traces[index]
    while until > ending.trace_step * TRACE_POINTS:
        ending.trace_step *= 2
        ending.trace_points = (ending.trace_points + 1) // 2
        for point in range(ending.trace_points):
            for level in range(len(trace)):
                trace[level, point] = trace[level, 2 * point]
    while ending.trace_points * ending.trace_step < until:
        for level in range(len(trace)):
            trace[level, ending.trace_points] = batch.final_levels[index, level]
        ending.trace_points += 1
    run.now.next_trace = ending.trace_points * ending.trace_step


@part
def _close(run: Run, batch: Batch, timed_out: bool) -> None:
    now, ending = run.now, batch.endings[run.now.index]
    size = 0
    for position in range(now.reached):
        node = run.reached[position]
        affected = run.status[node] >= ACTIVE
        batch.hits[node] += affected
        size += affected
        run.status[node] = UNTOUCHED
    ending.size, ending.timed_out = size, timed_out
    if timed_out:
        ending.duration = batch.time_limit
    now.effort += now.reached + 1
    now.index += 1
    now.under_way = 0
