"""The e-mail virus of Newman, Forrest and Balthrop (2002), in rounds of mailing."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.network import Network
from kithnet.rows import arcs_of
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import uniform
from kithnet.spreading.engine import Batch, drive
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.outbreaks import OutbreakRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.state import ACTIVE, SPARED, UNTOUCHED, Run, counters, degree, reach

_AHEAD = 8


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class VirusRuns(OutbreakRuns):
    """The peak is the most nodes infected in one round, and the duration the last such round."""

    mailed: Ints
    """The nodes that had the virus in their inbox, opened or not, starters included."""

    def outcomes(self) -> dict[str, Outcome]:
        return super().outcomes() | {"mailed": Outcome("Nodes mailed", self.mailed)}


@dataclass(frozen=True, kw_only=True)
class Virus(Process[VirusRuns]):
    """An e-mail virus: whoever opens it mails it once to all their neighbours."""

    name = "virus"
    levels = ("newly infected", "ever infected", "mailed")
    probabilities = ("open",)
    time_unit = "rounds"
    in_steps = True

    open: float = 0.3
    """The probability that a user is one who opens attachments, decided once a run."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        openers = np.empty(network.node_count, np.int32)
        return _simulate, _Rule(float(self.open), openers, counters("infected"))

    def result(self, record: Record) -> VirusRuns:
        return VirusRuns.from_record(record, mailed=record.column("mailed").astype(np.int64))


class _Rule(NamedTuple):
    open: float
    openers: Ints
    """In the order of infection. The last `now.active` of them are about to mail."""
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    rule.count.infected = run.now.reached
    for starter in range(run.now.reached):
        rule.openers[starter] = run.reached[starter]


@part
def _wait(run: Run, rule: _Rule) -> float:
    return 1.0 if run.now.active else math.inf


@part
def _happen(run: Run, rule: _Rule) -> bool:
    before = infected = rule.count.infected
    for turn in range(before - run.now.active, before):
        prefetch(run.indptr, rule.openers[min(turn + 2 * _AHEAD, before - 1)])
        prefetch(run.indices, run.indptr[rule.openers[min(turn + _AHEAD, before - 1)]])
        sender = rule.openers[turn]
        run.now.effort += degree(run, sender)
        for arc in arcs_of(run.indptr, sender):
            recipient = run.indices[arc]
            if run.status[recipient] == UNTOUCHED:
                opens = uniform(run) < rule.open
                reach(run, recipient, ACTIVE if opens else SPARED)
                rule.openers[infected] = recipient
                infected += opens
    rule.count.infected, run.now.active = infected, infected - before
    return bool(infected > before)


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    levels[0], levels[1], levels[2] = run.now.active, rule.count.infected, run.now.reached
