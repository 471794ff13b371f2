"""SIR and SEIR epidemics, exact in continuous time.

Gillespie's method over a bag of the arcs that led from an infectious node to a susceptible one.
An arc that has since gone stale does nothing if it is drawn, which leaves the other events' rates
as they are. Once enough have been drawn in vain, all stale ones are swept out. Each edge enters the
bag at most once, so a run costs no more than the edges of the nodes it reaches, whatever the rates.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.network import Network
from kithnet.rows import arcs_of
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.spreading.dice import exponential, pick, uniform
from kithnet.spreading.engine import Batch, drive, observe_outbreak
from kithnet.spreading.outbreaks import OutbreakRuns
from kithnet.spreading.process import Process, Simulate
from kithnet.spreading.record import Record
from kithnet.spreading.state import (
    ACTIVE,
    CACHED_NODES,
    DONE,
    LATENT,
    UNTOUCHED,
    Run,
    counters,
    degree,
    reach,
    take,
)

_AHEAD = 16  # arcs drawn before their turn, since a large network waits on memory
_SWEEP = 24  # arcs that are swept in about the time of one vain draw
_TARGET = 0xFFFFFFFF


@dataclass(frozen=True, kw_only=True)
class SIR(Process[OutbreakRuns]):
    """An epidemic that leaves people immune: susceptible, infectious, recovered."""

    name = "sir"
    levels: ClassVar[tuple[str, ...]] = ("infectious", "ever infected")

    transmission: float = 0.3
    """The rate at which an infectious node infects each susceptible neighbour."""
    recovery: float = 1.0
    """The rate at which an infectious node recovers."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        return _simulate, _Rule(
            transmission=float(self.transmission),
            recovery=float(self.recovery),
            incubation=0.0,
            has_latency=False,
            ahead=_AHEAD if network.node_count > CACHED_NODES else 0,
            infectious=np.empty(network.node_count, np.int32),
            latent=np.empty(network.node_count, np.int32),
            arcs=np.empty(network.edge_count + 1, np.int64),
            count=counters("latent", "arcs", "first_arc", "in_vain"),
        )

    def result(self, record: Record) -> OutbreakRuns:
        return OutbreakRuns.from_record(record)


@dataclass(frozen=True, kw_only=True)
class SEIR(SIR):
    """SIR with a latent stage between being infected and being infectious."""

    name = "seir"
    levels = (*SIR.levels, "latent")

    incubation: float = 1.0
    """The rate at which a latent node becomes infectious."""

    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        simulate, rule = super().prepare(network)
        return simulate, rule._replace(incubation=float(self.incubation), has_latency=True)


class _Rule(NamedTuple):
    transmission: float
    recovery: float
    incubation: float
    has_latency: bool
    ahead: int
    infectious: Ints
    latent: Ints
    arcs: Ints
    """The bag, from `count.first_arc` on, of `source << 32 | target`. `ahead` are shuffled."""
    count: Any


@kernel
def _simulate(run: Run, batch: Batch, rule: _Rule) -> None:
    drive(run, batch, rule, _begin, _wait, _happen, _observe)


@part
def _begin(run: Run, rule: _Rule) -> None:
    run.now.active = rule.count.latent = rule.count.arcs = rule.count.first_arc = 0
    rule.count.in_vain = 0
    for starter in range(run.now.reached):
        _become_infectious(run, rule, run.reached[starter])


@part
def _rates(run: Run, rule: _Rule) -> tuple[float, float, float]:
    """Running totals of the rates of transmission, recovery and the end of latency."""
    transmitting = rule.transmission * rule.count.arcs
    recovering = transmitting + rule.recovery * run.now.active
    return transmitting, recovering, recovering + rule.incubation * rule.count.latent


@part
def _wait(run: Run, rule: _Rule) -> float:
    return exponential(run, _rates(run, rule)[2] if run.now.active + rule.count.latent else 0.0)


@part
def _happen(run: Run, rule: _Rule) -> bool:
    transmitting, recovering, total = _rates(run, rule)
    event = uniform(run) * total
    if event < transmitting:
        arc = _draw_arc(run, rule)
        node = arc & _TARGET
        if not _is_live(run, arc):
            rule.count.in_vain += 1
            if _SWEEP * rule.count.in_vain > rule.count.arcs:
                _sweep(run, rule)
            return False
        reach(run, node, LATENT)
        if rule.has_latency:
            rule.latent[rule.count.latent] = node
            rule.count.latent += 1
            return True
    elif event < recovering:
        run.status[take(rule.infectious, pick(run, run.now.active), run.now.active)] = DONE
        run.now.active -= 1
        return True
    else:
        node = take(rule.latent, pick(run, rule.count.latent), rule.count.latent)
        rule.count.latent -= 1
    _become_infectious(run, rule, node)
    return True


@part
def _become_infectious(run: Run, rule: _Rule, node: int) -> None:
    run.status[node] = ACTIVE
    rule.infectious[run.now.active] = node
    run.now.active += 1
    run.now.effort += degree(run, node)
    bag, first = rule.arcs, rule.count.first_arc
    start = end = first + rule.count.arcs
    for arc in arcs_of(run.indptr, node):
        neighbor = run.indices[arc]
        bag[np.uint64(end)] = node << 32 | neighbor
        end += run.status[np.uint32(neighbor)] == UNTOUCHED
    rule.count.arcs = end - first
    # Each new arc has the same chance of a turn at the front as the older ones had.
    for new in range(start, end if rule.ahead else start):
        turn = pick(run, new - first + 1)
        if turn < rule.ahead:
            bag[first + turn], bag[new] = bag[new], bag[first + turn]


@part
def _is_live(run: Run, arc: int) -> bool:
    source, target = np.uint32(arc >> 32), np.uint32(arc)
    return bool((run.status[source] == ACTIVE) & (run.status[target] == UNTOUCHED))


@part
def _sweep(run: Run, rule: _Rule) -> None:
    """Keep only the live arcs, and draw the first turns again."""
    bag, live = rule.arcs, 0
    for arc in bag[rule.count.first_arc : rule.count.first_arc + rule.count.arcs]:
        bag[np.uint64(live)] = arc
        live += _is_live(run, arc)
    rule.count.first_arc, rule.count.arcs, rule.count.in_vain = 0, live, 0
    for turn in range(min(rule.ahead, live)):
        other = turn + pick(run, live - turn)
        bag[turn], bag[other] = bag[other], bag[turn]


@part
def _draw_arc(run: Run, rule: _Rule) -> int:
    """Take the first arc, draw one more ahead, and start loading what the next ones will read."""
    bag, first, left = rule.arcs, rule.count.first_arc, rule.count.arcs - 1
    rule.count.first_arc, rule.count.arcs = first + 1, left
    if left >= rule.ahead:
        last = first + rule.ahead
        other = last + pick(run, left - rule.ahead + 1)
        bag[last], bag[other] = bag[other], bag[last]
    if 0 < rule.ahead <= left:
        later, sooner = bag[first + 2 * _AHEAD // 3], bag[first + _AHEAD // 3]
        prefetch(run.status, later >> 32)
        prefetch(run.status, later & _TARGET)
        prefetch(run.indptr, later & _TARGET)
        prefetch(run.indices, run.indptr[sooner & _TARGET])
    return int(bag[first])


@part
def _observe(run: Run, rule: _Rule, levels: Floats) -> None:
    observe_outbreak(run, rule, levels)
    if rule.has_latency:
        levels[2] = rule.count.latent
