"""The replica as a `Model`, which can be fitted, designed, saved and sampled."""

from dataclasses import dataclass, replace
from statistics import fmean
from typing import ClassVar, Self

import numpy as np

from kithnet.checks import check_memory
from kithnet.errors import ParameterError
from kithnet.measures import measure_some
from kithnet.models.base import Model
from kithnet.models.replica.annealing import realize
from kithnet.models.replica.blueprint import Blueprint, plan_large, plan_small
from kithnet.models.replica.design import design_profile
from kithnet.models.replica.fitting import fit_profiles
from kithnet.models.replica.profile import Profile
from kithnet.models.targets import Reached, Targets
from kithnet.network import Network, Origin
from kithnet.runtime.streams import stream
from kithnet.wording import count

MAX_EDGES = 250_000_000  # places in the wiring are 32-bit
_CHECKS = 4  # samples that show what a design reaches


@dataclass(frozen=True, kw_only=True, repr=False)
class ReplicaModel(Model):
    """Counts over groups of a network's nodes, with no names and no list of edges."""

    kind: ClassVar[str] = "replica"

    profiles: tuple[Profile, ...]
    """Of each large component, largest first, and then of all the small ones together."""

    def __post_init__(self) -> None:
        if not self.profiles or not self.profiles[0].connected:
            raise ParameterError("the first profile must be that of the largest component")
        nodes = sum(profile.node_count for profile in self.profiles)
        edges = sum(profile.edge_count for profile in self.profiles)
        if (nodes, edges) != (self.nodes, self.edges):
            raise ParameterError(
                f"the profiles hold {nodes:,} nodes and {edges:,} edges, "
                f"not {self.nodes:,} and {self.edges:,}"
            )

    @classmethod
    def fit(cls, network: Network, seed: int) -> Self:
        profiles = fit_profiles(network, seed)
        return cls(nodes=network.node_count, edges=network.edge_count, profiles=profiles)

    @classmethod
    def design(cls, targets: Targets, seed: int) -> Self:
        model = cls(
            nodes=targets.nodes, edges=targets.edges, profiles=(design_profile(targets, seed),)
        )
        measured = [
            measure_some(each, targets.measures) for each in model.samples(_CHECKS, seed=seed)
        ]
        reached = []
        for name, target in targets.measures.items():
            values = [value for each in measured if (value := each[name]) is not None]
            reached.append(Reached(name, target, fmean(values) if values else None))
        return replace(model, reached=tuple(reached))

    def draw(self, nodes: int, seed: int) -> Network:
        edges = round(self.edges * nodes / self.nodes)
        size = f"a replica of {nodes:,} nodes and {edges:,} edges"
        check_memory(400 * (nodes + self.nodes) + 150 * edges, size)
        if edges > MAX_EDGES:
            raise ParameterError(f"{size} is past the limit of {MAX_EDGES:,} edges")
        rng = stream(seed)
        numbers = rng.permutation(nodes).astype(np.int32)
        pieces, shortfalls = [], []
        for place, blueprint in enumerate(self._blueprints(nodes, rng)):
            sample = realize(blueprint, rng)
            pieces.append(numbers[sample.edges])
            numbers = numbers[len(blueprint.nodes.degree) :]
            if len(sample.edges) >= edges / 20:  # a miss in a minor part does not show in the whole
                where = _where(blueprint, place) if len(self.profiles) > 1 else ""
                shortfalls += [line + where for line in sample.shortfalls]
        made = sum(map(len, pieces))
        if abs(made - edges) > max(edges / 100, 1):
            shortfalls.append(f"it has {made:,} edges where the profile asks for {edges:,}")
        origin = Origin(self.kind, seed, shortfalls=tuple(shortfalls))
        return Network.from_edges(np.concatenate(pieces), nodes=nodes, origin=origin)

    def summary(self) -> str:
        communities = sum(sum(each.copies or ()) or len(each.communities) for each in self.profiles)
        return (
            f"Replica model of {count(self.nodes, 'node')} and {count(self.edges, 'edge')} "
            f"in {count(communities, 'community')}"
        )

    def _blueprints(self, nodes: int, rng: np.random.Generator) -> list[Blueprint]:
        """Every part is scaled, rounding down. The largest component takes the nodes left."""
        others, left = [], nodes
        for profile in self.profiles[1:]:
            size = profile.node_count * nodes // self.nodes
            if not profile.connected:
                blueprint = plan_small(profile, min(size, left - 2), rng)
            else:
                blueprint = plan_large(profile, size, rng) if 2 <= size <= left - 2 else None
            if blueprint:
                others.append(blueprint)
                left -= len(blueprint.nodes.degree)
        return [plan_large(self.profiles[0], left, rng), *others]


def _where(blueprint: Blueprint, place: int) -> str:
    """The part of a sample that a shortfall's numbers are of."""
    if not blueprint.connected:
        return ", in the small components"
    return f", in large component {place + 1}" if place else ", in the largest component"
