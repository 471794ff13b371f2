"""Setting up a wiring's goals, and how hard each of them pulls as annealing goes on."""

from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Words
from kithnet.models.replica import energy
from kithnet.models.replica.blueprint import Blueprint, Totals, end_degree
from kithnet.models.replica.energy import CLUSTERING, PRODUCTS, TRIANGLES, Goals, Ledger
from kithnet.models.replica.wiring import Wiring
from kithnet.runtime import progress

PERCOLATIONS = 32
_TOLERANCE = 0.012
_BATCH = 32
_STUBS_A_CALL = 1 << 17


class Gap(NamedTuple):
    """How far a measure is from its target."""

    measure: str
    value: float
    target: float
    tolerance: float
    """Annealing may stop within this."""
    limit: float
    """Past this, the sample says that it fell short."""

    @property
    def tolerances(self) -> float:
        return abs(self.value - self.target) / self.tolerance


class Springs:
    """The goals that every swap keeps count of. All energies are in units of the temperature."""

    def __init__(self, wiring: Wiring, blueprint: Blueprint, positions: Words) -> None:
        self._wiring, self._blueprint = wiring, blueprint
        nodes, self._edges = blueprint.nodes, len(wiring.owners) // 2
        communities = len(wiring.community_stubs) - 1
        self._totals = totals = blueprint.totals or Totals(
            np.zeros((1, 1)), np.zeros(1), np.zeros(communities)
        )
        mean, self._variance = end_degree(nodes.degree)
        self._wedges = max(nodes.wedges.sum(), 1)
        self._targets = np.zeros(3)
        self._targets[PRODUCTS] = (
            mean**2 + (blueprint.assortativity or 0) * self._variance
        ) * self._edges
        self._targets[TRIANGLES] = totals.stratum_triangles.sum() / 3
        self._targets[CLUSTERING] = (blueprint.clustering or 0) * len(nodes.degree)
        self._stratum_stubs = np.bincount(
            nodes.stratum, nodes.degree, len(totals.stratum_triangles)
        )
        self.ledger = Ledger(
            whole=_goals(self._targets),
            mixing=_goals(totals.stratum_edges),
            strata=_goals(totals.stratum_triangles),
            communities=_goals(totals.community_triangles),
            prices=np.zeros(5),
            degeneracy=int(nodes.core.max()),
            positions=positions,
            clusters=np.zeros((len(nodes.degree), PERCOLATIONS), np.float32),
            cluster_prices=np.zeros(PERCOLATIONS, np.float32),
            bonds=np.zeros(len(wiring.owners), np.uint16),
            proposals=np.zeros((_BATCH, 2), np.uint32),
            corners=np.zeros(4 * nodes.degree.max() + 4, np.uint32),
        )
        energy.count_edges(wiring, self.ledger)
        self._gains = np.zeros(3)
        self._gains[PRODUCTS] = blueprint.assortativity is not None and self._variance > 1e-9
        self._gains[TRIANGLES] = blueprint.totals is not None
        self._gains[CLUSTERING] = blueprint.clustering is not None
        self._product_stiffness = 1 / (0.001 * self._edges * (mean**2 + self._variance) ** 2)
        self.ledger.whole["stiffness"][PRODUCTS] = self._gains[PRODUCTS] * self._product_stiffness
        self.ledger.prices[[energy.SUPPORT, energy.INNERMOST]] = 3, 8
        if blueprint.totals:
            self.ledger.mixing["stiffness"] = 1 / (1 + 0.015 * totals.stratum_edges)

    def count_triangles(self) -> None:
        stubs = len(self._wiring.owners)
        for first in range(0, stubs, _STUBS_A_CALL):
            progress.checkpoint()
            energy.count_triangles(
                self._wiring, self.ledger, first, min(first + _STUBS_A_CALL, stubs)
            )

    def gaps(self) -> dict[int, Gap]:
        """Those of the goals over the whole network that have a target."""
        products, triangles, clustering = (self._targets + self.ledger.whole["excess"]).tolist()
        gaps = {}
        if self._gains[PRODUCTS]:
            unit, target = self._edges * self._variance, self._blueprint.assortativity or 0
            value = target + (products - self._targets[PRODUCTS]) / unit
            # Where hubs are few, a hundredth of s is much less than a hundredth of assortativity.
            tolerance = _TOLERANCE * 2 / 3 * min(self._targets[PRODUCTS] / unit, 1) + 1 / unit
            gaps[PRODUCTS] = Gap("assortativity", value, target, tolerance, 3 * tolerance)
        if self._gains[TRIANGLES]:
            unit = self._wedges / 3
            gaps[TRIANGLES] = _relative(
                "transitivity", triangles, self._targets[TRIANGLES], 0.5, unit
            )
        if self._gains[CLUSTERING]:
            unit = len(self._wiring.nodes)
            gaps[CLUSTERING] = _relative(
                "clustering", clustering, self._targets[CLUSTERING], 1e-3, unit
            )
        return gaps

    def tighten(self, round_number: int) -> None:
        """Pull a little harder each round, and most on what is still off.

        A hard pull from the start would freeze the wiring into the first cliques that it finds.
        """
        ledger, totals, pull = self.ledger, self._totals, 1.5 * (1 + round_number / 20)
        off = {goal: gap.tolerances for goal, gap in self.gaps().items() if gap.tolerances > 0.7}
        for goal, tolerances in off.items():
            if goal == PRODUCTS:  # the larger the hubs, the weaker its first pull turns out to be
                growth, most = min(max(tolerances, 1.5), 4), 10_000
            else:
                growth, most = 1.08 if CLUSTERING in off else 1.5, 100
            self._gains[goal] = min(self._gains[goal] * growth, most)
        whole, targets = ledger.whole, self._targets
        triangles = _stiffness(whole[TRIANGLES], targets[TRIANGLES], 2 * self._edges / 3, 0.01)
        clustering = 4 * _stiffness(whole[CLUSTERING], targets[CLUSTERING], np.inf, 0.01)
        whole["stiffness"] = self._gains * (
            self._product_stiffness,
            pull * triangles,
            pull * clustering,
        )
        if self._blueprint.totals:
            strata = _stiffness(ledger.strata, totals.stratum_triangles, self._stratum_stubs, 0.03)
            stubs = np.diff(self._wiring.community_stubs)
            communities = _stiffness(ledger.communities, totals.community_triangles, stubs, 0.1)
            ledger.strata["stiffness"] = pull * strata
            ledger.communities["stiffness"] = pull * communities / 2


def _goals(targets: Floats) -> Goals:
    goals = np.zeros(targets.shape, energy.GOAL)
    goals["excess"] = -targets
    return goals


def _relative(measure: str, total: float, target: float, grain: float, unit: float) -> Gap:
    tolerance, limit = _TOLERANCE * target + grain, 0.05 * target + 2 * grain
    return Gap(measure, *(float(each / unit) for each in (total, target, tolerance, limit)))


def _stiffness(goals: Goals, targets: Any, stubs: Any, slack: float) -> Any:
    """A pull of about one for each swap's worth of triangles, which fades within the `slack`."""
    per_edge = 1 + 2 * targets / np.maximum(stubs, 1)
    return 1 / (np.abs(goals["excess"]) + slack * targets + per_edge) / np.sqrt(per_edge)
