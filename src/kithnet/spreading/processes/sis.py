"""SIS epidemics, exact in continuous time.

Infectious nodes are kept in classes by degree, rounded up to a power of two. Each tries all the
places of its class at the transmission rate, and a try at an empty place or at an infectious
neighbour does nothing. So an event costs the same at a hub as at a leaf.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Flags, Floats, Ints
from kithnet.network import Network
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.engine import (
    ACTIVE,
    DONE,
    UNTOUCHED,
    Batch,
    Run,
    counters,
    drive,
    exponential,
    observe_outbreak,
    pick,
    reach,
    take,
    uniform,
)
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.outbreaks import OutbreakRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EndemicRuns(OutbreakRuns):
    """The final size counts each node once, however often it was infected."""

    headline = ("final_prevalence", "timed_out", "final_share", "major", "major_peak_share")

    final_prevalence: Floats
    """The share of nodes that were infectious at the end."""
    timed_out: Flags

    def outcomes(self) -> dict[str, Outcome]:
        prevalence = self.final_prevalence
        return super().outcomes() | {
            "final_prevalence": Outcome("Share infectious at the end", prevalence, is_share=True),
            "timed_out": Outcome("Chance of lasting to the limit", self.timed_out),
            "endemic_prevalence": Outcome(
                "If lasting: share infectious", prevalence, self.timed_out, is_share=True
            ),
        }


@dataclass(frozen=True, kw_only=True)
class SIS(Process[EndemicRuns]):
    """An epidemic without immunity: those who recover can be infected again."""

    name = "sis"
    levels = ("infectious", "ever infected")
    default_runs = 100

    transmission: float = 0.3
    """The rate at which an infectious node infects each susceptible neighbour."""
    recovery: float = 1.0
    """The rate at which an infectious node becomes susceptible again."""
    time_limit: float = 50.0
    """The time at which a run is stopped."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        class_of = np.frexp(np.maximum(network.degrees - 1, 0))[1].astype(np.uint8)
        sizes = np.bincount(class_of)
        return _simulate, _Rule(
            transmission=float(self.transmission),
            recovery=float(self.recovery),
            class_of=class_of,
            class_start=np.cumsum(sizes) - sizes,
            class_size=np.zeros_like(sizes),
            infectious=np.empty(network.node_count, np.int32),
            count=counters("places"),
        )

    def result(self, record: Record) -> EndemicRuns:
        return EndemicRuns.from_record(
            record,
            final_prevalence=record.share("infectious"),
            timed_out=record.column("timed_out"),
        )


class _Rule(NamedTuple):
    transmission: float
    recovery: float
    class_of: Any
    """A node of class c has 2 ** c places for neighbours."""
    class_start: Ints
    class_size: Ints
    infectious: Ints
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, observe_outbreak)


@part
def _begin(run: Run, rule: _Rule) -> None:
    run.now.active = rule.count.places = 0
    for rank in range(len(rule.class_size)):
        rule.class_size[rank] = 0
    for starter in range(run.now.reached):
        _infect(run, rule, run.reached[starter])


@part
def _wait(run: Run, rule: _Rule) -> float:
    return exponential(run, rule.transmission * rule.count.places + rule.recovery * run.now.active)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    transmitting = rule.transmission * rule.count.places
    if uniform(run) * (transmitting + rule.recovery * run.now.active) >= transmitting:
        _recover(run, rule)
        return True
    place, rank = pick(run, rule.count.places), len(rule.class_size) - 1
    while place >= rule.class_size[rank] << rank:
        place -= rule.class_size[rank] << rank
        rank -= 1
    source = rule.infectious[rule.class_start[rank] + (place >> rank)]
    arc = run.indptr[source] + (place & (1 << rank) - 1)
    if arc >= run.indptr[source + 1] or run.status[run.indices[arc]] == ACTIVE:
        return False
    if run.status[run.indices[arc]] == UNTOUCHED:
        reach(run, run.indices[arc], ACTIVE)
    _infect(run, rule, run.indices[arc])
    return True


@part
def _infect(run: Run, rule: _Rule, node: int) -> None:
    rank = np.int64(rule.class_of[node])
    run.status[node] = ACTIVE
    rule.infectious[rule.class_start[rank] + rule.class_size[rank]] = node
    rule.class_size[rank] += 1
    rule.count.places += 1 << rank
    run.now.active += 1


@part
def _recover(run: Run, rule: _Rule) -> None:
    place, rank = pick(run, run.now.active), 0
    while place >= rule.class_size[rank]:
        place -= rule.class_size[rank]
        rank += 1
    members = rule.infectious[rule.class_start[rank] :]
    run.status[take(members, place, rule.class_size[rank])] = DONE
    rule.class_size[rank] -= 1
    rule.count.places -= 1 << rank
    run.now.active -= 1
