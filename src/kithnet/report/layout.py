"""Where to draw each node: friends attract, everyone repels, and hubs claim the most room."""

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.network import Network
from kithnet.runtime.compiling import kernel
from kithnet.runtime.streams import stream

_STEPS = 120
_PULL_WITHIN_COMMUNITY = 3.0  # against 1 between communities, which keeps them apart in the picture
_GRAVITY = 0.15  # holds small components on the page


def lay_out(network: Network, communities: Ints) -> Floats:
    """An (n, 2) array of positions within the unit circle. It takes time in n squared."""
    mass = (network.degrees + 1).astype(np.float32)
    reach = float(np.sqrt(mass.sum()))
    rng = stream(0)
    homes = rng.normal(size=(2, communities.max() + 1))[:, communities]
    start = reach * (0.5 * homes + rng.normal(0, 0.1, homes.shape))
    x, y = start.astype(np.float32, order="C")
    inside = np.repeat(communities, network.degrees) == communities[network.indices]
    pull = np.where(inside, _PULL_WITHIN_COMMUNITY, 1.0)
    for stride in np.geomspace(reach / 4, reach / 400, _STEPS):
        _step(network.indptr, network.indices, pull, mass, x, y, stride)
    positions = np.column_stack((x - x.mean(), y - y.mean()))
    return np.asarray(positions / (np.hypot(*positions.T).max() or 1))


@kernel
def _step(
    indptr: Ints, indices: Ints, pull: Floats, mass: Floats, x: Floats, y: Floats, stride: float
) -> None:
    """Move each node in turn toward the balance of its forces, by at most `stride`."""
    for u in range(len(mass)):
        push_x = push_y = np.float32(0)
        for v in range(len(mass)):
            dx, dy = x[u] - x[v], y[u] - y[v]
            push = mass[v] / (dx * dx + dy * dy + np.float32(0.01))
            push_x += dx * push
            push_y += dy * push
        force_x = mass[u] * (push_x - _GRAVITY * x[u])
        force_y = mass[u] * (push_y - _GRAVITY * y[u])
        stiffness = _GRAVITY * mass[u]
        for arc in range(indptr[u], indptr[u + 1]):
            force_x += pull[arc] * (x[indices[arc]] - x[u])
            force_y += pull[arc] * (y[indices[arc]] - y[u])
            stiffness += pull[arc]
        ease = 1 / max(stiffness, np.hypot(force_x, force_y) / stride)
        x[u] += ease * force_x
        y[u] += ease * force_y
