"""The voter model."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Flags, Floats, Ints
from kithnet.network import Network
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import pick
from kithnet.spreading.engine import Batch, drive
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.opinions import OpinionRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.state import ACTIVE, Run, counters, degree, reach_all

_UPDATES_AHEAD = 256


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class VoterRuns(OpinionRuns):
    headline = ("final_share", "won", "duration")

    won: Flags
    """Whether the starters' opinion took the whole of the largest component."""

    def outcomes(self) -> dict[str, Outcome]:
        return super().outcomes() | {"won": Outcome("Chance that it wins", self.won)}


@dataclass(frozen=True, kw_only=True)
class Voter(Process[VoterRuns]):
    """Two opinions: a random node copies a random neighbour, until each component agrees.

    The starting nodes hold the opinion that is followed. A sweep is as many updates as nodes.
    """

    name = "voter"
    levels = (OpinionRuns.level, "won")
    default_initial = 0.5
    default_runs = 100
    time_unit = "sweeps"

    time_limit: float = 1000.0
    """The sweeps after which a run is stopped."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        sizes, ahead = np.bincount(network.components), min(network.node_count, _UPDATES_AHEAD)
        return _simulate, _Rule(
            component=network.components,
            sizes=sizes,
            holders=np.empty_like(sizes),
            largest=int(sizes.argmax()),
            copiers=np.empty(ahead, np.int64),
            copied=np.empty(ahead, np.int64),
            count=counters("divided", "planned"),
        )

    def result(self, record: Record) -> VoterRuns:
        return VoterRuns.from_record(record, won=record.column("won") > 0)


class _Rule(NamedTuple):
    component: Ints
    sizes: Ints
    holders: Ints
    """Like `sizes`, by component."""
    largest: int
    copiers: Ints
    copied: Ints
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    rule.count.divided = rule.count.planned = 0
    for component in range(len(rule.holders)):
        rule.holders[component] = 0
    for starter in run.reached[: run.now.reached]:
        _count_change(rule, starter, 1)
    reach_all(run)


@part
def _wait(run: Run, rule: _Rule) -> float:
    return 1 / len(run.status) if rule.count.divided else math.inf


@part
def _happen(run: Run, rule: _Rule) -> bool:
    if rule.count.planned == 0:
        _plan(run, rule)
    rule.count.planned -= 1
    node = rule.copiers[rule.count.planned]
    opinion = run.status[rule.copied[rule.count.planned]]
    change = int(opinion == ACTIVE) - int(run.status[node] == ACTIVE)
    run.status[node] = opinion
    run.now.active += change
    _count_change(rule, node, change)
    return change != 0


@part
def _plan(run: Run, rule: _Rule) -> None:
    """Draw updates ahead: they do not depend on opinions, so their cache misses can overlap."""
    rule.count.planned = len(rule.copiers)
    for update in range(len(rule.copiers)):
        rule.copiers[update] = pick(run, len(run.status))
        prefetch(run.indptr, rule.copiers[update])
    for update in range(len(rule.copiers)):
        node = rule.copiers[update]
        rule.copied[update] = run.indptr[node] + pick(run, degree(run, node))
        prefetch(run.indices, rule.copied[update])
    for update in range(len(rule.copiers)):
        node = rule.copiers[update]
        rule.copied[update] = run.indices[rule.copied[update]] if degree(run, node) else node
        prefetch(run.status, node)
        prefetch(rule.component, node)


@part
def _count_change(rule: _Rule, node: int, change: int) -> None:
    component = rule.component[node]
    before, size = rule.holders[component], rule.sizes[component]
    after = rule.holders[component] = before + change
    rule.count.divided += int((after > 0) & (after < size)) - int((before > 0) & (before < size))


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    levels[0], levels[1] = run.now.active, rule.holders[rule.largest] == rule.sizes[rule.largest]
