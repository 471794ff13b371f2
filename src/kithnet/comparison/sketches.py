"""As much of a network as a picture can hold."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kithnet.arrays import Flags
from kithnet.network import Network
from kithnet.runtime.streams import stream

_WHOLE_NODES, _WHOLE_EDGES = 1500, 7000  # up to here, all of a network is drawn
_PART_NODES, _PART_EDGES = 800, 4000
_BRANCHING = 4  # following every tie would fill the picture with one hub's contacts


@dataclass(frozen=True)
class Sketch:
    part: Network
    """The nodes to draw and the edges among them, without labels."""
    nodes: int
    """The size of the whole network."""

    @property
    def is_whole(self) -> bool:
        return self.part.node_count == self.nodes


def sketch(network: Network) -> Sketch:
    """All of a small network; of a large one, the surroundings of a random edge."""
    bare = Network(network.indptr, network.indices)
    if bare.node_count <= _WHOLE_NODES and bare.edge_count <= _WHOLE_EDGES:
        return Sketch(bare, bare.node_count)
    inside = np.zeros(bare.node_count, bool)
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
