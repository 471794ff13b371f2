"""The growth model as a `Model`, which can be fitted, designed, saved and sampled."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from kithnet.errors import ParameterError
from kithnet.measures import PAPER_MEASURES, measure_some
from kithnet.models.base import Model
from kithnet.models.growth.fitting import calibrate
from kithnet.models.growth.growing import grow_by
from kithnet.models.growth.recipe import DEFAULT_FRIEND, DEFAULT_HUB, checked_recipe
from kithnet.models.targets import TOLERANCE, Targets
from kithnet.network import Network


@dataclass(frozen=True, kw_only=True, repr=False)
class GrowthModel(Model):
    """A size and the settings of `kithnet.grow`. Samples of another size keep the mean degree."""

    kind: ClassVar[str] = "growth"

    friend: float = DEFAULT_FRIEND
    hub: float = DEFAULT_HUB
    founders: int | None = None

    def __post_init__(self) -> None:
        recipe = checked_recipe(self.nodes, self.edges, self.friend, self.hub, self.founders)
        vars(self).update(recipe._asdict(), founders=self.founders and int(self.founders))

    @classmethod
    def fit(cls, network: Network, seed: int) -> Self:
        nodes, edges = network.node_count, network.edge_count
        if edges < nodes - 1:
            raise ParameterError(
                f"the growth model makes connected networks, and {edges:,} edges cannot connect "
                f"{nodes:,} nodes: fit it to the largest component, or use the replica model"
            )
        measured = measure_some(network, PAPER_MEASURES)
        targets = {name: value for name, value in measured.items() if value is not None}
        return cls._calibrated(nodes, edges, targets, seed)

    @classmethod
    def design(cls, targets: Targets, seed: int) -> Self:
        return cls._calibrated(targets.nodes, targets.edges, targets.measures, seed)

    @classmethod
    def _calibrated(cls, nodes: int, edges: int, targets: Mapping[str, float], seed: int) -> Self:
        best, reached = calibrate(
            checked_recipe(nodes, edges, DEFAULT_FRIEND, DEFAULT_HUB), targets, seed
        )
        return cls(nodes=nodes, edges=edges, friend=best.friend, hub=best.hub, reached=reached)

    def draw(self, nodes: int, seed: int) -> Network:
        wanted = round(self.edges * nodes / self.nodes)
        edges = min(max(wanted, nodes - 1), math.comb(nodes, 2))
        founders = self.founders and min(self.founders, max(nodes - 2, 1))
        network = grow_by(checked_recipe(nodes, edges, self.friend, self.hub, founders), seed)
        if abs(edges - wanted) <= TOLERANCE * wanted:
            return network
        shortfall = (
            f"its mean degree is {network.mean_degree:.4g}, the nearest that a connected network "
            f"of {nodes:,} nodes has to the model's {2 * self.edges / self.nodes:.4g}"
        )
        return network.with_origin(replace(network.origin, shortfalls=(shortfall,)))

    def summary(self) -> str:
        return (
            f"Growth model of {self.nodes:,} nodes and {self.edges:,} edges: "
            f"friend f = {self.friend:g}, hub x = {self.hub:g}"
        )
