"""As much of a network as a picture can hold."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kithnet.arrays import Flags
from kithnet.network import Network
from kithnet.runtime.streams import stream

_WHOLE_NODES, _WHOLE_EDGES = 1500, 7000  # up to here, all of a network is drawn
_PART_NODES, _PART_EDGES = 800, 4000
_TELLING_DEGREE = 5  # with this many ties left to each, a random share shows the overall shape
_BRANCHING = 4  # following every tie would fill the picture with one hub's contacts


@dataclass(frozen=True)
class Sketch:
    part: Network
    """The nodes to draw and the edges among them, without labels."""
    nodes: int
    """The size of the whole network."""
    scattered: bool = False
    """Whether the nodes were drawn at random, as opposed to being one neighbourhood."""

    @property
    def is_whole(self) -> bool:
        return self.part.node_count == self.nodes


def sketch(network: Network) -> Sketch:
    """All of a small network, a random share of a dense one, or else one neighbourhood."""
    bare = Network(network.indptr, network.indices)
    if bare.node_count <= _WHOLE_NODES and bare.edge_count <= _WHOLE_EDGES:
        return Sketch(bare, bare.node_count)
    inside = np.zeros(bare.node_count, bool)
    share = min(_PART_NODES / bare.node_count, math.sqrt(_PART_EDGES / max(bare.edge_count, 1)))
    if share * bare.mean_degree >= _TELLING_DEGREE:
        chosen = stream(0).choice(bare.node_count, int(share * bare.node_count), replace=False)
        inside[chosen] = True
        part = bare.subnetwork(inside)
        if part.edge_count <= _WHOLE_EDGES:  # the draw may have hit more than its share of hubs
            return Sketch(part, bare.node_count, scattered=True)
        inside[:] = False
    edges = 0
    for count, node in enumerate(_snowball(bare, inside), 1):
        edges += int(np.count_nonzero(inside[bare.neighbors(node)]))
        if count >= _PART_NODES or edges >= _PART_EDGES:
            break
    return Sketch(bare.subnetwork(inside), bare.node_count)


def _snowball(network: Network, inside: Flags) -> Iterator[int]:
    """Mark and yield nodes outward from a start, and from another whenever the trail ends."""
    rng = stream(0)
    ends = network.indices if network.edge_count else np.arange(network.node_count)
    for start in rng.choice(ends, 4 * _PART_NODES):
        waiting = deque([int(start)])
        while waiting:
            node = waiting.popleft()
            if not inside[node]:
                inside[node] = True
                yield node
                outside = network.neighbors(node)[~inside[network.neighbors(node)]]
                waiting += rng.choice(outside, min(_BRANCHING, len(outside)), False).tolist()
