"""Social impact with a leader, after Kacperski and Holyst (2000)."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.network import Network
from kithnet.rows import arcs_of
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import uniform
from kithnet.spreading.engine import Batch, drive
from kithnet.spreading.opinions import OpinionRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.starts import Hubs
from kithnet.spreading.state import (
    ACTIVE,
    DONE,
    UNTOUCHED,
    Run,
    counters,
    degree,
    reach_all,
)


@dataclass(frozen=True, kw_only=True)
class Impact(Process[OpinionRuns]):
    """A leader against everyone: at each step, all who feel more pressure than support flip.

    The starting nodes are the leaders, who never flip. All others start against them, with
    strength 1.
    """

    name = "impact"
    levels = (OpinionRuns.level,)
    signed = ("field",)
    default_initial = Hubs(1)
    default_runs = 100
    time_unit = "steps"
    in_steps = True

    strength: float = 10.0
    """The strength of a leader."""
    self_support: float = 1.0
    """The support that each node gives its own opinion."""
    field: float = 0.0
    """Outside pressure toward the leader's opinion, or if negative against it."""
    noise: float = 0.0
    """With noise T, a node under net pressure I flips with probability 1 / (1 + exp(-2 I / T))."""
    time_limit: float = 100.0
    """The steps after which a run is stopped."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        return _simulate, _Rule(
            strength=float(self.strength),
            self_support=float(self.self_support),
            field=float(self.field),
            noise=float(self.noise),
            leaders_met=np.empty(network.node_count, np.int32),
            converts_met=np.empty(network.node_count, np.int32),
            flipping=np.empty(network.node_count, np.int32),
            count=counters("leaders", "flipping"),
        )

    def result(self, record: Record) -> OpinionRuns:
        return OpinionRuns.from_record(record)


class _Rule(NamedTuple):
    """Leaders are DONE, and their converts ACTIVE."""

    strength: float
    self_support: float
    field: float
    noise: float
    leaders_met: Ints
    converts_met: Ints
    """Like `leaders_met`, a count among each node's neighbours."""
    flipping: Ints
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    for node in range(len(run.status)):
        rule.leaders_met[node] = rule.converts_met[node] = 0
    rule.count.leaders = run.now.reached
    for leader in run.reached[: run.now.reached]:
        run.status[leader] = DONE
        _tell_neighbors(run, leader, rule.leaders_met, 1)
    reach_all(run)


@part
def _wait(run: Run, rule: _Rule) -> float:
    """Decide who flips next, so that all decide on the same state."""
    flipping = 0
    for node in range(len(run.status)):
        if run.status[node] != DONE and _flips(run, rule, node):
            rule.flipping[flipping] = node
            flipping += 1
    rule.count.flipping = flipping
    run.now.effort += len(run.status)
    may_flip_later = rule.noise > 0 and rule.count.leaders < len(run.status)
    return 1.0 if flipping or may_flip_later else math.inf


@part
def _flips(run: Run, rule: _Rule, node: int) -> bool:
    leaders, converts = rule.leaders_met[node], rule.converts_met[node]
    opponents = degree(run, node) - leaders - converts
    toward_leader = rule.strength * leaders + (converts - opponents) + rule.field
    pressure = (-toward_leader if run.status[node] == ACTIVE else toward_leader) - rule.self_support
    if rule.noise > 0:
        return uniform(run) < 1 / (1 + math.exp(-2 * pressure / rule.noise))
    return bool(pressure > 0)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    for node in rule.flipping[: rule.count.flipping]:
        change = -1 if run.status[node] == ACTIVE else 1
        run.status[node] = ACTIVE if change > 0 else UNTOUCHED
        run.now.active += change
        _tell_neighbors(run, node, rule.converts_met, change)
    return bool(rule.count.flipping)


@part
def _tell_neighbors(run: Run, node: int, met: Ints, change: int) -> None:
    run.now.effort += degree(run, node)
    for arc in arcs_of(run.indptr, node):
        met[run.indices[arc]] += change


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    levels[0] = run.now.active
