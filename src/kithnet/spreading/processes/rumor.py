"""The rumour model of Moreno, Nekovee and Pacheco (2004), exact in continuous time."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.network import Network
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.engine import (
    ACTIVE,
    UNTOUCHED,
    Batch,
    Run,
    degree,
    drive,
    exponential,
    observe_outbreak,
    pick,
    random_neighbor,
    reach,
    take,
    uniform,
)
from kithnet.spreading.outbreaks import OutbreakRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record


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
        spreaders = np.empty(network.node_count, np.int32)
        return _simulate, _Rule(float(self.accept), float(self.stifle), spreaders)

    def result(self, record: Record) -> RumorRuns:
        return RumorRuns.from_record(record, timed_out=record.column("timed_out"))


class _Rule(NamedTuple):
    accept: float
    stifle: float
    spreaders: Ints


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, observe_outbreak)


@part
def _begin(run: Run, rule: _Rule) -> None:
    run.now.active = 0
    for starter in run.reached[: run.now.reached]:
        rule.spreaders[run.now.active] = starter
        run.now.active += degree(run, starter) > 0


@part
def _wait(run: Run, rule: _Rule) -> float:
    return exponential(run, run.now.active)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    caller = pick(run, run.now.active)
    called = random_neighbor(run, rule.spreaders[caller])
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
