"""From a blueprint to a network: rewiring in rounds, until every measure is within tolerance."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.models.replica.blueprint import Blueprint, end_degree
from kithnet.models.replica.connecting import with_bridges
from kithnet.models.replica.energy import CLUSTERING
from kithnet.models.replica.landmarks import Landmarks
from kithnet.models.replica.ranking import rank_nodes
from kithnet.models.replica.springs import Gap, Springs
from kithnet.models.replica.start import first_wiring
from kithnet.models.replica.steering import CoreSteering, OutbreakSteering, PathSteering
from kithnet.models.replica.swaps import try_swaps
from kithnet.models.replica.wiring import Wiring
from kithnet.runtime import progress

_ROUNDS = 200
_RETRIES, _RETRY_EDGES = 4, 40_000
_SHUFFLES = 2  # rounds that forget the first wiring, before triangles count
_STRICT_ROUNDS, _LOOSE_PERCENT = 12, 20
_PATIENCE = 40  # rounds without a clear gain
_FEWEST_PROPOSALS = 2000
_LOOKS_A_CALL = 20_000_000  # at a neighbour


class Sample(NamedTuple):
    edges: Ints
    gaps: list[Gap]

    @property
    def shortfalls(self) -> list[str]:
        return [
            f"its {gap.measure} is {gap.value:.3g} where the profile has {gap.target:.3g}"
            for gap in self.gaps
            if abs(gap.value - gap.target) > gap.limit
        ]

    @property
    def worst(self) -> float:
        """The widest gap, in units of its limit. Degeneracy is too coarse to count."""
        gaps = [gap for gap in self.gaps if gap.measure != "degeneracy"]
        return max((abs(gap.value - gap.target) / gap.limit for gap in gaps), default=0)

    def miss(self, allowance: float) -> float:
        """The distance past `allowance` tolerances, with each measure in units of its limit."""
        return sum(
            max(gap.tolerances - allowance, 0) * gap.tolerance / gap.limit for gap in self.gaps
        )


def realize(blueprint: Blueprint, rng: np.random.Generator) -> Sample:
    """Anneal, and start afresh after a near miss: in a small network, a few edges' luck decides."""
    best = anneal(blueprint, rng, _ROUNDS)
    for _ in range(min(_RETRY_EDGES // max(len(best.edges), 1), _RETRIES)):
        if 0.8 < best.worst < 2:
            best = min(best, anneal(blueprint, rng, _ROUNDS), key=lambda sample: sample.worst)
    return best


def anneal(blueprint: Blueprint, rng: np.random.Generator, rounds: int) -> Sample:
    """The best network that one first wiring becomes in at most so many rounds."""
    wiring, nodes = first_wiring(blueprint, rng)
    if nodes.degree.max() > 1:
        sample = _Annealer(wiring, blueprint._replace(nodes=nodes), rng).run(rounds)
    else:
        sample = Sample(wiring.edges, [])
    if blueprint.connected and nodes.degree.sum() < blueprint.nodes.degree.sum():
        sample = sample._replace(edges=with_bridges(sample.edges, len(nodes.degree), rng))
    return sample


class _Annealer:
    def __init__(self, wiring: Wiring, blueprint: Blueprint, rng: np.random.Generator) -> None:
        self._wiring, self._rng, self._dice = wiring, rng, rng.bit_generator.random_raw(1)
        landmarks = Landmarks(wiring.indptr, wiring.neighbors)
        self._springs = Springs(wiring, blueprint, landmarks.positions)
        self._ledger = ledger = self._springs.ledger
        length, outbreaks, depth = blueprint.path_length, blueprint.outbreaks, blueprint.degeneracy
        self._cores = None if depth is None else CoreSteering(wiring, ledger, depth, bool(length))
        self._paths = None if length is None else PathSteering(ledger, landmarks, length)
        self._outbreaks = None if outbreaks is None else OutbreakSteering(ledger, outbreaks)
        # A round is about one proposal an edge. Some go evenly to nodes, as clustering counts them.
        degree = blueprint.nodes.degree * (blueprint.nodes.degree > 1)
        proposals = max(len(wiring.owners) / 2, _FEWEST_PROPOSALS)
        by_edge, by_node = degree / degree.sum(), (degree > 0) / np.count_nonzero(degree)
        self._rates = proposals * (0.6 * by_edge + 0.4 * by_node)
        self._round = 0
        self._call = int(_LOOKS_A_CALL / (50 + 4 * end_degree(blueprint.nodes.degree)[0])) + 100

    def run(self, rounds: int) -> Sample:
        for _ in range(_SHUFFLES):
            self._sweep(self._rates, triangles=False)
        self._springs.count_triangles()
        best, improved = None, 0
        for sample in self._reviews(rounds):
            allowance = self._allowance
            if best is None or sample.miss(allowance) < 0.9 * best.miss(allowance):
                improved = self._round
            if best is None or sample.miss(allowance) < best.miss(allowance):
                best = sample
            if not best.miss(allowance) or self._round - improved >= _PATIENCE:
                break
        assert best is not None
        return best

    @property
    def _allowance(self) -> float:
        """The tolerances that will do. A hard case settles for a little less."""
        return 1 + self._round / 300

    def _reviews(self, rounds: int) -> Iterator[Sample]:
        """Anneal. Review when the cheap measures have settled, and else now and then."""
        reviewed = steered = 0
        path_is_off = was_settled = True
        with progress.track("Annealing", rounds) as advance:
            for self._round in range(1, rounds + 1):
                self._springs.tighten(self._round)
                self._sweep(self._rates)
                advance(1)
                gaps, pause = self._springs.gaps().values(), 2 + self._round // 10
                settled = all(gap.tolerances <= self._allowance for gap in gaps)
                wait = pause * was_settled if settled else pause + 8
                if self._round - reviewed > wait or self._round == rounds:
                    yield self._review()
                    reviewed = steered = self._round
                    path_is_off, was_settled = True, settled
                    if self._outbreaks:
                        self._outbreaks.steer(self._rng)
                elif self._paths and path_is_off and self._round - steered >= pause:
                    steered = self._round
                    path_is_off = self._steer_paths(self._paths).tolerances > 0.6

    def _review(self) -> Sample:
        """Measure everything, including what is too slow to measure in every round."""
        gaps = []
        if self._cores:
            gaps.append(self._cores.settle(lambda need: self._sweep(4 * need * self._rates)))
        gaps += self._springs.gaps().values()
        edges = self._wiring.edges
        if self._paths:
            gaps.append(self._steer_paths(self._paths))
        if self._outbreaks:
            gaps.append(self._outbreaks.measure(edges, self._rng))
        return Sample(edges, gaps)

    def _steer_paths(self, paths: PathSteering) -> Gap:
        clustering = self._springs.gaps().get(CLUSTERING)
        lacking = max(clustering.target - clustering.value, 0) if clustering else 0
        return paths.steer(0.1 * lacking, self._rng)

    def _sweep(self, rates: Floats, triangles: bool = True) -> None:
        """Propose swaps at each node in turn, as many on average as its rate."""
        wiring, rng, size = self._wiring, self._rng, len(rates)
        start = int(wiring.owners[rng.integers(len(wiring.owners))])
        rank_nodes(wiring, start, np.empty(size, np.uint32))
        pivots = np.repeat(np.arange(size, dtype=np.uint32), (rates + rng.random(size)).astype(int))
        loose = _LOOSE_PERCENT if self._round > _STRICT_ROUNDS else 0
        for first in range(0, len(pivots), self._call):
            progress.checkpoint()
            chunk = pivots[first : first + self._call]
            try_swaps(wiring, self._ledger, chunk, triangles, loose, self._dice)
