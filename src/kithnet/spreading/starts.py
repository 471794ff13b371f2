"""Where runs start: at random nodes, at the hubs, or at named nodes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import TypeAlias

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.checks import check_count, check_number
from kithnet.errors import ParameterError
from kithnet.models.base import Model
from kithnet.network import Network
from kithnet.wording import count


@dataclass(frozen=True)
class Hubs:
    """Start from the best-connected nodes: a count (5) or a share (0.01) of all nodes."""

    amount: float = 1


Initial: TypeAlias = float | Hubs | str | Iterable[Hashable]


@dataclass(frozen=True, eq=False)
class Start:
    """An `Initial`, checked against one network or model."""

    random: int = 0
    hubs: int = 0
    named: Ints = field(default_factory=lambda: np.empty(0, np.int32))

    @property
    def count(self) -> int:
        return self.random + self.hubs + len(self.named)

    def fixed(self, network: Network, kept: Flags | None) -> Ints:
        """The starters that all runs share, in a network of the nodes that were `kept`."""
        if self.hubs:
            ranks = np.arange(network.node_count) - (network.degrees << 32)  # ties: lowest number
            return np.sort(np.argpartition(ranks, self.hubs - 1)[: self.hubs]).astype(np.int32)
        return self.named if kept is None else np.cumsum(kept, dtype=np.int32)[self.named] - 1

    def __str__(self) -> str:
        """It names nobody, since results are passed on."""
        kind = "random node" if self.random else "hub" if self.hubs else "named node"
        return count(self.count, kind)


def resolve_start(initial: Initial, source: Network | Model, nodes: int) -> Start:
    if isinstance(initial, Hubs):
        return Start(hubs=_count(initial.amount, nodes))
    if isinstance(initial, Real) or not isinstance(initial, Iterable):
        return Start(random=_count(initial, nodes))  # type: ignore[arg-type]
    if isinstance(source, Model):
        raise ParameterError("a model's networks have no named nodes: start at random or at hubs")
    return Start(named=_numbers([initial] if isinstance(initial, str) else list(initial), source))


def _count(amount: float, nodes: int) -> int:
    if check_number("initial", amount, above=True) <= 1 and not isinstance(amount, Integral):
        return max(1, round(amount * nodes))
    return check_count("initial", amount, 1, nodes)


def _numbers(names: list[Hashable], network: Network) -> Ints:
    """The nodes with these labels. A label also answers to its text, as a command line gives it."""
    if not names:
        raise ParameterError("initial names no node")
    labels = range(network.node_count) if network.labels is None else network.labels.tolist()
    wanted = {*names, *map(str, names)}
    number = {label: node for node, label in enumerate(labels) if label in wanted}
    if any(name not in number for name in names):
        texts = enumerate(map(str, labels))
        number = {text: node for node, text in texts if text in wanted} | number
    nodes = [number.get(name, number.get(str(name))) for name in names]
    if None in nodes:
        where = network.origin.name or "the network"
        raise ParameterError(f"{where} has no node named {names[nodes.index(None)]!r}")
    return np.unique(np.array(nodes, np.int32))
