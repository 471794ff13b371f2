"""Steering the measures that no swap can keep count of: path length, outbreak size, degeneracy.

Each is measured now and then. If it is off, the edges that move it most get a price.
"""

from collections.abc import Callable

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.measures import coreness
from kithnet.measures.outbreaks import Percolation
from kithnet.models.replica.energy import BRIDGES, CROWDING, INNERMOST, SHORTCUTS, Ledger
from kithnet.models.replica.landmarks import Landmarks
from kithnet.models.replica.profile import TRANSMISSIBILITIES
from kithnet.models.replica.springs import PERCOLATIONS, Gap
from kithnet.models.replica.wiring import Wiring
from kithnet.network import Network

_PATH_TOLERANCE = 0.025
_OUTBREAK_TOLERANCE = 0.011
_CORE_SWEEPS, _DEAREST = 6, 40


class Dial:
    """Turns errors into prices, which keep rising while an error keeps its sign."""

    def __init__(self, dead_zone: float, gain: float, most: float) -> None:
        self._dead_zone, self._gain, self._most = dead_zone, gain, most
        self._memory = np.zeros(1)

    def turn(self, errors: Floats) -> Floats:
        off = self._gain * np.sign(errors) * np.maximum(np.abs(errors) - self._dead_zone, 0)
        memory = np.where(off, self._memory + 0.4 * off, self._memory / 2)
        self._memory = np.clip(memory * (off * self._memory >= 0), -self._most, self._most)
        prices: Floats = np.clip(self._memory + off, -self._most, self._most)
        return prices


class PathSteering:
    def __init__(self, ledger: Ledger, landmarks: Landmarks, target: float) -> None:
        self._ledger, self._landmarks, self._target = ledger, landmarks, target
        self._dial = Dial(0.6 * _PATH_TOLERANCE, gain=1.5, most=0.6)

    def steer(self, expected_rise: float, rng: np.random.Generator) -> Gap:
        """Triangles that are still to come will lengthen paths by a share, `expected_rise`."""
        length = self._landmarks.survey(np.arange(len(self._ledger.positions)), rng)
        shortage = 1 - length / self._target
        shortage -= min(max(shortage, 0), expected_rise)
        self._ledger.prices[SHORTCUTS] = self._dial.turn(np.array([shortage]))[0]
        return Gap(
            "path length", length, self._target, _PATH_TOLERANCE * self._target, 0.05 * self._target
        )


class OutbreakSteering:
    def __init__(self, ledger: Ledger, targets: Floats) -> None:
        self._ledger, self._targets = ledger, targets
        self._tolerance = _OUTBREAK_TOLERANCE
        self._dial = Dial(0.3 * _OUTBREAK_TOLERANCE, gain=150, most=15)

    def measure(self, edges: Ints, rng: np.random.Generator) -> Gap:
        """The gap at the transmissibility where it is widest."""
        self._percolation = Percolation(len(self._ledger.clusters), edges, rng)
        self._edges = len(edges)
        for standard_error in (0.004, 0.002):  # look closer only if the answer is in doubt
            self._sizes = self._percolation.mean_outbreaks(TRANSMISSIBILITIES, standard_error)
            errors = np.abs(self._sizes - self._targets)
            if not 0.6 * self._tolerance < errors.max() < 2 * _OUTBREAK_TOLERANCE:
                break
        worst = errors.argmax()
        if self._percolation.spread > 0.04:
            # Outbreaks hang on a few bridges, so the target is itself uncertain: leave it room.
            self._tolerance = 0.5 * _OUTBREAK_TOLERANCE
        elif errors.max() > _OUTBREAK_TOLERANCE:
            # Once off, go well inside: else the first lucky look would end it at the very edge.
            self._tolerance = 0.65 * _OUTBREAK_TOLERANCE
        name = f"outbreak size at transmissibility {TRANSMISSIBILITIES[worst]:g}"
        return Gap(
            name, float(self._sizes[worst]), float(self._targets[worst]), self._tolerance, 0.02
        )

    def steer(self, rng: np.random.Generator) -> None:
        """Price bridges in percolations at the transmissibilities that `measure` found off."""
        ledger, prices = self._ledger, self._dial.turn(self._sizes - self._targets)
        total = np.abs(prices).sum()
        ledger.prices[BRIDGES] = total if total > 0.02 else 0
        if ledger.prices[BRIDGES]:
            steps = (np.arange(PERCOLATIONS) + rng.random()) / PERCOLATIONS * total
            drawn = np.searchsorted(np.abs(prices).cumsum()[:-1], steps)
            for column, chance in enumerate(TRANSMISSIBILITIES[drawn]):
                self._percolation.cluster_shares(chance, ledger.clusters[:, column])
            open_ends = 2 * self._edges * TRANSMISSIBILITIES[drawn]
            ledger.cluster_prices[:] = np.sign(prices[drawn]) * open_ends / PERCOLATIONS


class CoreSteering:
    """Degeneracy is met `exactly` at the source's size, and may drift a little at larger ones."""

    def __init__(self, wiring: Wiring, ledger: Ledger, target: int, exactly: bool) -> None:
        self._wiring, self._prices, self._target = wiring, ledger.prices, target
        self._limit = 1 + target // 10
        self._slack = 0 if exactly else self._limit
        self._view = Network(wiring.indptr, wiring.neighbors.view(np.int32))  # rows out of order

    def settle(self, sweep: Callable[[Ints], None]) -> Gap:
        """While the innermost core is too deep or too shallow, `sweep` the nodes at fault."""
        nodes, target = self._wiring.nodes, self._target
        for sweeps_left in reversed(range(_CORE_SWEEPS)):
            cores = coreness(self._view)
            depth = int(cores.max())
            if abs(depth - target) <= self._slack or not sweeps_left:
                break
            if depth > target:
                price, wrong = CROWDING, self._give_turns(cores) - target
            else:
                price, wrong = INNERMOST, (target - nodes["support"]) * (nodes["core"] == target)
                nodes["turn"] = 0
            self._prices[price] = min(1.2 * self._prices[price] + 1, _DEAREST)
            sweep(np.clip(wrong, 0, 3))
        return Gap("degeneracy", depth, target, self._slack or 0.03 * target, self._limit)

    def _give_turns(self, cores: Ints) -> Ints:
        """Order the deep nodes, loosest first, and count each one's later neighbours.

        If none has more than the target, they unravel in that order and no core is deeper.
        """
        nodes, owners, neighbors = self._wiring[:3]
        inside = np.bincount(owners, cores[neighbors] >= cores[owners], len(nodes))
        deep = np.flatnonzero(cores >= self._target)
        turns = np.zeros(len(nodes), np.uint32)
        turns[deep[np.lexsort((inside[deep], cores[deep]))]] = np.arange(1, len(deep) + 1)
        later = np.bincount(owners, turns[neighbors] > turns[owners], len(nodes)) * (turns > 0)
        nodes["turn"], nodes["later"] = turns, later
        return later
