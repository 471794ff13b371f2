"""Bounded confidence, after Deffuant and others (2000)."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Flags, Floats, Ints
from kithnet.checks import check_number
from kithnet.network import Network
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import pick, uniform
from kithnet.spreading.engine import Batch, drive
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.results import Runs
from kithnet.spreading.state import Run, any_edge, counters

_AGREED = 1e-3  # neighbours this close have nothing left to settle
_AHEAD = 128
_BINS = 100
_CAMP_BINS = 5
_CAMP_SHARE = 0.1  # twice what a camp's width holds at the start


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class DeffuantRuns(Runs):
    """A camp is a tenth or more of the nodes, with opinions in a range 0.05 wide."""

    headline = ("largest_camp", "camps", "disagreement", "duration")

    largest_camp: Floats
    """The largest share of nodes in any range 0.05 wide."""
    camps: Ints
    disagreement: Floats
    """The standard deviation of the final opinions."""
    mean_opinion: Floats
    duration: Floats
    timed_out: Flags

    def outcomes(self) -> dict[str, Outcome]:
        return {
            "largest_camp": Outcome("Share in the largest camp", self.largest_camp, is_share=True),
            "camps": Outcome("Camps", self.camps),
            "disagreement": Outcome("Disagreement", self.disagreement),
            "mean_opinion": Outcome("Mean opinion", self.mean_opinion),
            "duration": Outcome("Duration", self.duration),
        }

    def notes(self) -> list[str]:
        return [
            "A camp is a tenth or more of the nodes, with opinions in a range 0.05 wide.",
            "Disagreement is the standard deviation of the final opinions.",
            *super().notes(),
        ]


@dataclass(frozen=True, kw_only=True)
class Deffuant(Process[DeffuantRuns]):
    """Opinions from 0 to 1: the ends of a random edge move together if they are close enough.

    Opinions start uniformly at random. A sweep is as many encounters as nodes.
    """

    name = "deffuant"
    levels = ("largest camp", "disagreement", "mean opinion", "camps")
    probabilities = ("confidence",)
    default_initial = None
    default_runs = 100
    time_unit = "sweeps"
    in_steps = True

    confidence: float = 0.25
    """Two nodes listen to each other only if their opinions differ by less than this."""
    convergence: float = 0.5
    """The share of the difference by which each moves. At 0.5 they meet halfway."""
    time_limit: float = 1000.0
    """The sweeps after which a run is stopped."""

    def __post_init__(self) -> None:
        check_number("convergence", self.convergence, 0, 0.5, above=True)
        super().__post_init__()

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        return _simulate, _Rule(
            confidence=float(self.confidence),
            convergence=float(self.convergence),
            edges=network.edges,
            opinions=np.empty(network.node_count),
            drawn=np.empty(_AHEAD, np.int64),
            histogram=np.empty(_BINS, np.int64),
            count=counters("found_edge"),
        )

    def result(self, record: Record) -> DeffuantRuns:
        return DeffuantRuns(
            setting=record.setting,
            curves=record.curves(*self.levels[:3], unit="from 0 to 1"),
            largest_camp=record.column("largest camp"),
            camps=record.column("camps").astype(np.int64),
            disagreement=record.column("disagreement"),
            mean_opinion=record.column("mean opinion"),
            duration=record.column("duration"),
            timed_out=record.column("timed_out"),
        )


class _Rule(NamedTuple):
    confidence: float
    convergence: float
    edges: Ints
    opinions: Floats
    drawn: Ints
    histogram: Ints
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    for node in range(len(rule.opinions)):
        rule.opinions[node] = uniform(run)
    run.now.effort += len(rule.opinions)


@part
def _wait(run: Run, rule: _Rule) -> float:
    return 1.0 if any_edge(run, rule, _unsettled) else math.inf


@part
def _unsettled(run: Run, rule: _Rule, u: int, v: int) -> bool:
    return bool(_AGREED < abs(rule.opinions[u] - rule.opinions[v]) < rule.confidence)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    """A sweep, with its edges drawn ahead so that their cache misses overlap."""
    for done in range(0, len(rule.opinions), _AHEAD):
        drawn = rule.drawn[: len(rule.opinions) - done]
        for turn in range(len(drawn)):
            drawn[turn] = pick(run, len(rule.edges))
            prefetch(rule.edges, 2 * drawn[turn])
        for edge in drawn:
            prefetch(rule.opinions, rule.edges[edge, 0])
            prefetch(rule.opinions, rule.edges[edge, 1])
        for edge in drawn:
            u, v = rule.edges[edge, 0], rule.edges[edge, 1]
            gap = rule.opinions[v] - rule.opinions[u]
            move = rule.convergence * gap * (abs(gap) < rule.confidence)
            rule.opinions[u] += move
            rule.opinions[v] -= move
    run.now.effort += len(rule.opinions)
    return True


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    nodes, total, squares = len(rule.opinions), 0.0, 0.0
    for place in range(_BINS):
        rule.histogram[place] = 0
    for opinion in rule.opinions:
        rule.histogram[min(int(opinion * _BINS), _BINS - 1)] += 1
        total += opinion
        squares += opinion * opinion
    largest, camps = 0, 0
    for _ in range(_BINS):
        members = _remove_largest_camp(rule.histogram)
        largest = max(largest, members)
        if members < _CAMP_SHARE * nodes:
            break
        camps += 1
    mean = total / nodes
    levels[0], levels[1] = largest / nodes, math.sqrt(max(squares / nodes - mean * mean, 0.0))
    levels[2], levels[3] = mean, camps


@part
def _remove_largest_camp(histogram: Ints) -> int:
    most, most_from = 0, 0
    for first in range(_BINS - _CAMP_BINS + 1):
        members = 0
        for place in range(first, first + _CAMP_BINS):
            members += histogram[place]
        if members > most:
            most, most_from = members, first
    for place in range(most_from, most_from + _CAMP_BINS):
        histogram[place] = 0
    return most
