"""The rumour model of Moreno, Nekovee and Pacheco (2004), exact in continuous time.

Calls come from seats, a few more than there are spreaders, and an empty seat's call does nothing.
So calls can be drawn ahead for as long as the number of seats stands.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Flags, Floats, Ints
from kithnet.network import Network
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import exponential, pick, uniform
from kithnet.spreading.engine import Batch, drive, observe_outbreak
from kithnet.spreading.outbreaks import OutbreakRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.state import (
    ACTIVE,
    UNTOUCHED,
    Run,
    counters,
    degree,
    reach,
    seats_for,
    take,
    turns_ahead,
)

_AHEAD = 64


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RumorRuns(OutbreakRuns):
    """The final size is the rumour's reach: all who ever spread it."""

    timed_out: Flags


@dataclass(frozen=True, kw_only=True)
class Rumor(Process[RumorRuns]):
    """A rumour: each spreader calls random neighbours at unit rate, until it is old news."""

    name = "rumor"
    levels = ("spreading", "ever spread")
    probabilities = ("accept", "stifle")

    accept: float = 1.0
    """The probability that someone who has not heard starts spreading when called."""
    stifle: float = 1.0
    """The probability that a caller stops on calling someone who has heard."""
    time_limit: float = 1000.0
    """The time at which a run is stopped."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        return _simulate, _Rule(
            accept=float(self.accept),
            stifle=float(self.stifle),
            spreaders=np.empty(network.node_count, np.int32),
            callers=np.empty(_AHEAD, np.int64),
            choices=np.empty(_AHEAD),
            count=counters("seats", "calls"),
        )

    def result(self, record: Record) -> RumorRuns:
        return RumorRuns.from_record(record, timed_out=record.column("timed_out"))


class _Rule(NamedTuple):
    accept: float
    stifle: float
    spreaders: Ints
    callers: Ints
    choices: Floats
    """How far along its neighbours each caller will look, from 0 to 1."""
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, observe_outbreak)


@part
def _begin(run: Run, rule: _Rule) -> None:
    run.now.active = rule.count.seats = 0
    for starter in run.reached[: run.now.reached]:
        rule.spreaders[run.now.active] = starter
        run.now.active += degree(run, starter) > 0


@part
def _wait(run: Run, rule: _Rule) -> float:
    seats = seats_for(run.now.active, rule.count.seats)
    if seats != rule.count.seats:
        rule.count.seats, rule.count.calls = seats, 0
    return exponential(run, rule.count.seats)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    if rule.count.calls == 0:
        _draw_calls(run, rule)
    rule.count.calls -= 1
    caller = rule.callers[rule.count.calls]
    if caller >= run.now.active:
        return False
    called = run.indices[_arc(run, rule, rule.count.calls)]
    has_heard = run.status[called] != UNTOUCHED
    if uniform(run) >= (rule.stifle if has_heard else rule.accept):
        return False
    if has_heard:
        take(rule.spreaders, caller, run.now.active)
        run.now.active -= 1
    else:
        reach(run, called, ACTIVE)
        rule.spreaders[run.now.active] = called
        run.now.active += 1
    return True


@part
def _draw_calls(run: Run, rule: _Rule) -> None:
    """Follow all calls one step at a time, so that their cache misses overlap."""
    calls = rule.count.calls = turns_ahead(run, _AHEAD)
    for call in range(calls):
        rule.callers[call], rule.choices[call] = pick(run, rule.count.seats), uniform(run)
        prefetch(run.indptr, _spreader(run, rule, call))
    for call in range(calls):
        prefetch(run.indices, _arc(run, rule, call))
    for call in range(calls):
        prefetch(run.status, run.indices[_arc(run, rule, call)])


@part
def _spreader(run: Run, rule: _Rule, call: int) -> int:
    """The one in the call's seat; for an empty seat, any."""
    return int(rule.spreaders[min(rule.callers[call], run.now.active - 1)])


@part
def _arc(run: Run, rule: _Rule, call: int) -> int:
    spreader = _spreader(run, rule, call)
    return int(run.indptr[spreader]) + int(rule.choices[call] * degree(run, spreader))
