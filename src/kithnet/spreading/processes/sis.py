"""SIS epidemics, exact in continuous time.

Infectious nodes sit in classes by degree, rounded up to a power of two. Each seat of a class tries
all its places for neighbours at the transmission rate, and recovery at the recovery rate. A try by
an empty seat, at an empty place or at an infectious neighbour does nothing. So an event costs the
same at a hub as at a leaf, and tries can be drawn ahead for as long as the number of seats stands.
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
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.outbreaks import OutbreakRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.state import (
    ACTIVE,
    CACHED_NODES,
    DONE,
    UNTOUCHED,
    Run,
    counters,
    degree,
    reach,
    seats_for,
    take,
    turns_ahead,
)

_CLASS = np.dtype([("start", "i8"), ("size", "i8"), ("seats", "i8"), ("rates_below", "f8")])
_TRY = np.dtype([("rank", "i8"), ("seat", "i8"), ("place", "i8"), ("lead", "i8")])
_AHEAD = 64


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
        class_of = np.frexp(np.maximum(network.degrees - 1, 0))[1].astype(np.int8)
        sizes = np.bincount(class_of)
        classes = np.zeros(len(sizes), _CLASS)
        classes["start"] = np.cumsum(sizes) - sizes
        return _simulate, _Rule(
            transmission=float(self.transmission),
            recovery=float(self.recovery),
            class_of=class_of,
            classes=classes,
            infectious=np.empty(network.node_count, np.int32),
            tries=np.empty(_AHEAD, _TRY),
            count=counters("tries", rate="f8"),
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
    classes: Any
    infectious: Ints
    """By class, each from its `start`."""
    tries: Any
    """Drawn ahead. The `place` after the last is recovery; `lead` belongs to `_load_ahead`."""
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, observe_outbreak)


@part
def _begin(run: Run, rule: _Rule) -> None:
    run.now.active = 0
    for rank in range(len(rule.classes)):
        rule.classes[rank].size = rule.classes[rank].seats = 0
    for starter in range(run.now.reached):
        _infect(run, rule, run.reached[starter])


@part
def _wait(run: Run, rule: _Rule) -> float:
    return exponential(run, rule.count.rate if run.now.active else 0.0)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    if rule.count.tries == 0:
        _draw_tries(run, rule)
    rule.count.tries -= 1
    attempt = rule.tries[rule.count.tries]
    group = rule.classes[attempt.rank]
    if attempt.seat >= group.size:
        return False
    if attempt.place >> attempt.rank:
        run.status[take(rule.infectious[group.start :], attempt.seat, group.size)] = DONE
        _resize(run, rule, attempt.rank, -1)
        return True
    source = rule.infectious[group.start + attempt.seat]
    if attempt.place >= degree(run, source):
        return False
    target = run.indices[run.indptr[source] + attempt.place]
    if run.status[target] == ACTIVE:
        return False
    if run.status[target] == UNTOUCHED:
        reach(run, target, ACTIVE)
    _infect(run, rule, target)
    return True


@part
def _infect(run: Run, rule: _Rule, node: int) -> None:
    rank = int(rule.class_of[node])
    run.status[node] = ACTIVE
    rule.infectious[rule.classes[rank].start + rule.classes[rank].size] = node
    _resize(run, rule, rank, 1)


@part
def _resize(run: Run, rule: _Rule, rank: int, change: int) -> None:
    """Changing a class's seats voids the tries drawn ahead."""
    group = rule.classes[rank]
    group.size += change
    run.now.active += change
    seats = seats_for(group.size, group.seats)
    if seats != group.seats:
        group.seats = seats
        rule.count.tries, rule.count.rate = 0, 0.0
        for other in range(len(rule.classes)):
            rule.classes[other].rates_below = rule.count.rate
            rule.count.rate += rule.classes[other].seats * _seat_rate(rule, other)


@part
def _seat_rate(rule: _Rule, rank: int) -> float:
    return rule.transmission * (1 << rank) + rule.recovery


@part
def _draw_tries(run: Run, rule: _Rule) -> None:
    rule.count.tries = turns_ahead(run, _AHEAD)
    for turn in range(rule.count.tries):
        attempt, point, rank = rule.tries[turn], uniform(run) * rule.count.rate, -1
        for other in range(len(rule.classes)):
            rank += point >= rule.classes[other].rates_below
        attempt.rank, attempt.seat = rank, pick(run, rule.classes[rank].seats)
        attempt.place = min(uniform(run) * _seat_rate(rule, rank) / rule.transmission, 1 << rank)
    if len(run.status) > CACHED_NODES:
        _load_ahead(run, rule)


@part
def _load_ahead(run: Run, rule: _Rule) -> None:
    """Follow all tries one step at a time, so that their cache misses overlap."""
    tries = rule.tries[: rule.count.tries]
    for attempt in tries:
        group = rule.classes[attempt.rank]
        attempt.lead = (
            rule.infectious[group.start + attempt.seat] if attempt.seat < group.size else 0
        )
        prefetch(run.status, attempt.lead)
    for attempt in tries:
        attempt.lead = run.indptr[attempt.lead] + attempt.place
        prefetch(run.indices, attempt.lead)
    for attempt in tries:
        if 0 <= attempt.lead < len(run.indices):
            prefetch(run.status, run.indices[attempt.lead])
            prefetch(rule.class_of, run.indices[attempt.lead])
