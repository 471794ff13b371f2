"""Gossip among a victim's friends, after Lind and others (2007)."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.network import Network
from kithnet.rows import arcs_of
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import pick, random_neighbor, uniform
from kithnet.spreading.engine import Batch, drive
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.results import Runs
from kithnet.spreading.state import ACTIVE, SPARED, UNTOUCHED, Run, counters, degree, reach

_SEARCH_COST = 16  # looking one friend up in a row costs about as much as reading this many


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GossipRuns(Runs):
    headline = ("spread_factor", "spreading_time")

    friends: Ints
    """The degree of the run's victim. Without friends, the other two fields are NaN."""
    spread_factor: Floats
    """The share of the victim's friends who heard, the first included."""
    spreading_time: Floats
    """The steps until the last of them heard."""

    def outcomes(self) -> dict[str, Outcome]:
        known = self.friends > 0
        return {
            "spread_factor": Outcome("Spread factor", self.spread_factor, known, is_share=True),
            "spreading_time": Outcome("Spreading time", self.spreading_time, known),
            "friends": Outcome("Friends of the victim", self.friends, known),
        }

    def notes(self) -> list[str]:
        alone = np.count_nonzero(self.friends == 0)
        return [f"{alone:,} runs whose victim has no friend are left out."] if alone else []


@dataclass(frozen=True, kw_only=True)
class Gossip(Process[GossipRuns]):
    """Gossip about a victim, which starts at one random friend and passes only among friends.

    A run's victim is one of the starting nodes: by default, anyone.
    """

    name = "gossip"
    levels = ("have heard", "friends")
    probabilities = ("probability",)
    default_runs = 10_000
    time_unit = "steps"
    in_steps = True

    probability: float = 1.0
    """The probability that the gossip passes along an edge between two friends."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        told = np.empty(network.node_count, np.int32)
        return _simulate, _Rule(float(self.probability), told, counters("victim", "told"))

    def result(self, record: Record) -> GossipRuns:
        friends = record.column("friends").astype(np.int64)
        return GossipRuns(
            setting=record.setting,
            curves=record.curves("have heard", unit="share of friends", among=friends > 0),
            friends=friends,
            spread_factor=np.where(friends, record.column("have heard"), np.nan),
            spreading_time=np.where(friends, record.column("duration"), np.nan),
        )


class _Rule(NamedTuple):
    """Friends who have yet to hear are SPARED."""

    probability: float
    told: Ints
    """In the order of hearing. The last `now.active` of them are about to pass it on."""
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    victim = rule.count.victim = run.reached[pick(run, run.now.reached)]
    for starter in run.reached[: run.now.reached]:
        run.status[starter] = UNTOUCHED
    run.now.effort += run.now.reached
    run.now.reached = rule.count.told = 0
    for arc in arcs_of(run.indptr, victim):
        reach(run, run.indices[arc], SPARED)
    if run.now.reached:
        _tell(run, rule, random_neighbor(run, victim))
    run.now.active = rule.count.told


@part
def _wait(run: Run, rule: _Rule) -> float:
    return 1.0 if run.now.active and rule.count.told < run.now.reached else math.inf


@part
def _happen(run: Run, rule: _Rule) -> bool:
    before, victim = rule.count.told, rule.count.victim
    for teller in rule.told[before - run.now.active : before]:
        if rule.count.told == run.now.reached:
            break
        is_hub = degree(run, teller) > _SEARCH_COST * degree(run, victim)
        scanned = victim if is_hub else teller
        run.now.effort += degree(run, scanned)
        for arc in arcs_of(run.indptr, scanned):
            node = run.indices[arc]
            may_hear = run.status[node] == SPARED and (not is_hub or _are_linked(run, teller, node))
            if may_hear and uniform(run) < rule.probability:
                _tell(run, rule, node)
    run.now.active = rule.count.told - before
    return bool(run.now.active)


@part
def _tell(run: Run, rule: _Rule, friend: int) -> None:
    run.status[friend] = ACTIVE
    rule.told[rule.count.told] = friend
    rule.count.told += 1


@part
def _are_linked(run: Run, hub: int, node: int) -> bool:
    low, high = run.indptr[hub], run.indptr[hub + 1]
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if run.indices[middle] <= node else (low, middle)
    return bool(run.indices[low] == node)


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    levels[0], levels[1] = rule.count.told / max(run.now.reached, 1), run.now.reached
