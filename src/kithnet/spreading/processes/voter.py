"""The voter model."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Flags, Floats, Ints, Unsigned
from kithnet.network import Network
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import pick
from kithnet.spreading.engine import Batch, drive
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.opinions import OpinionRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.state import ACTIVE, Run, any_edge, counters, degree, reach_all

_AHEAD = 256
_MOST_AT_ONCE = 1 << 20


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
        return _simulate, _Rule(
            time_limit=float(self.time_limit),
            edges=network.edges,
            largest=np.flatnonzero(network.components == np.bincount(network.components).argmax()),
            copiers=np.empty(_AHEAD, np.uint32),
            copied=np.empty(_AHEAD, np.uint64),
            changed=np.empty(_AHEAD, bool),
            count=counters("updates", "found_edge"),
        )

    def result(self, record: Record) -> VoterRuns:
        return VoterRuns.from_record(record, won=record.column("won") > 0)


class _Rule(NamedTuple):
    time_limit: float
    edges: Ints
    largest: Ints
    """The nodes of the largest component."""
    copiers: Unsigned
    copied: Unsigned
    changed: Flags
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    rule.count.updates = 0
    reach_all(run)


@part
def _wait(run: Run, rule: _Rule) -> float:
    return 1 / len(run.status) if any_edge(run, rule, _disagree) else math.inf


@part
def _happen(run: Run, rule: _Rule) -> bool:
    """Up to a sweep of updates. Those after all agree change nothing, and take no time."""
    nodes, first = len(run.status), rule.count.updates
    until = min(run.now.next_trace, rule.time_limit, run.now.time + 1) * nodes
    stop = max(min(int(until), first + _MOST_AT_ONCE), first + 1)
    gained, last_change = 0, first
    for start in range(first, stop, _AHEAD):
        count = min(stop - start, _AHEAD)
        _draw_updates(run, rule, count)
        for turn in range(count):
            node, opinion = rule.copiers[turn], run.status[rule.copied[turn]]
            change = int(opinion == ACTIVE) - int(run.status[node] == ACTIVE)
            run.status[node] = opinion
            gained += change
            rule.changed[turn] = change != 0
        for turn in range(count - 1, -1, -1):  # in the loop above it would be mispredicted
            if rule.changed[turn]:
                last_change = start + turn + 1
                break
    run.now.active += gained
    run.now.effort += stop - first
    rule.count.updates = stop
    run.now.time = (stop if any_edge(run, rule, _disagree) else last_change) / nodes
    return bool(last_change > first)


@part
def _draw_updates(run: Run, rule: _Rule, count: int) -> None:
    """They do not depend on opinions, so their cache misses can overlap."""
    for turn in range(count):
        rule.copiers[turn] = pick(run, len(run.status))
        prefetch(run.indptr, rule.copiers[turn])
    for turn in range(count):
        node = rule.copiers[turn]
        rule.copied[turn] = run.indptr[node] + pick(run, degree(run, node))
        prefetch(run.indices, rule.copied[turn])
    for turn in range(count):
        node = rule.copiers[turn]
        rule.copied[turn] = run.indices[rule.copied[turn]] if degree(run, node) else node


@part
def _disagree(run: Run, rule: _Rule, u: int, v: int) -> bool:
    return bool(run.status[u] != run.status[v])


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    levels[0], levels[1] = run.now.active, 1
    for node in rule.largest:
        if run.status[node] != ACTIVE:
            levels[1] = 0
            break
