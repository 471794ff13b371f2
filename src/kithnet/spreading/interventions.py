"""Countermeasures. Each takes nodes or contacts out of a network before the runs start."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from kithnet.arrays import Flags, Floats
from kithnet.checks import check_choice, check_probability
from kithnet.network import Network
from kithnet.spreading.starts import Start

STRATEGIES = ("random", "degree", "acquaintance")


@dataclass(frozen=True)
class Intervention(ABC):
    share: float

    def __post_init__(self) -> None:
        check_probability("an intervention's share", self.share)

    @abstractmethod
    def apply(self, network: Network, start: Start, rng: Generator) -> tuple[Network, Flags]:
        """What is left of the network, and which nodes that is. Room for the `start` stays."""


@dataclass(frozen=True)
class Immunize(Intervention):
    """Take a share of the nodes out of the process.

    They are chosen `by` `random`, by `degree` (highest first), or by `acquaintance`: random
    people each name a random neighbour, until enough have been named.
    """

    by: str = "random"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("the way to immunise", self.by, STRATEGIES)

    def apply(self, network: Network, start: Start, rng: Generator) -> tuple[Network, Flags]:
        turn = self._turns(network, rng)
        turn[start.named] = np.inf
        room = network.node_count - max(start.count, 1)
        count = min(round(self.share * network.node_count), room)
        kept = np.ones(network.node_count, bool)
        kept[np.argpartition(turn, count - 1)[:count]] = False
        return network.subnetwork(kept), kept

    def _turns(self, network: Network, rng: Generator) -> Floats:
        """Nodes are immunised in the order of these numbers."""
        if self.by == "acquaintance":
            # The wait until a node is first named is exponential, at the rate its friends name it.
            naming = 1 / np.maximum(network.degrees, 1)
            rate = np.bincount(network.indices, naming.repeat(network.degrees), len(naming))
            return rng.exponential(size=len(rate)) / (rate + 1e-100)  # the friendless come last
        luck = rng.random(network.node_count)
        return luck - network.degrees if self.by == "degree" else luck

    def __str__(self) -> str:
        how = "at random" if self.by == "random" else f"by {self.by}"
        return f"immunise {100 * self.share:g}% {how}"


@dataclass(frozen=True)
class RemoveContacts(Intervention):
    """Remove a share of the edges, chosen at random."""

    def apply(self, network: Network, start: Start, rng: Generator) -> tuple[Network, Flags]:
        count = round(self.share * network.edge_count)
        removed = rng.choice(network.edge_count, count, replace=False, shuffle=False)
        left = Network.from_edges(np.delete(network.edges, removed, 0), nodes=network.node_count)
        return left, np.ones(network.node_count, bool)

    def __str__(self) -> str:
        return f"remove {100 * self.share:g}% of contacts"
