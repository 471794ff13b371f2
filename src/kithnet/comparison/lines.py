"""A network's curves, on grids that are small at any size and alike for all networks."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kithnet import measures
from kithnet.arrays import Floats, Ints
from kithnet.comparison.criteria import OUTBREAKS
from kithnet.measures import Curve
from kithnet.network import Network
from kithnet.spreading.processes.sir import SIR
from kithnet.spreading.runner import spread

INITIAL_SHARE = 0.01  # a share, so that epidemics take the same time at any size

_CHANCES = np.union1d([0.01, 0.02, 0.03, 0.075, 0.15, *np.arange(11) / 10], [*OUTBREAKS.values()])
_BIN_STARTS = np.unique(np.round(2 ** (np.arange(64) / 2)).astype(np.int64))
_MOST_DISTANCES = 200
_EPIDEMIC_WORK = 1_500_000  # nodes and edges over all runs: large networks vary little by run
_TIMES_THRESHOLD = 4


class Line(NamedTuple):
    x: Floats | Ints
    y: Floats


def telling_epidemic(network: Network) -> SIR:
    """An epidemic well above this network's threshold, yet mild enough for structure to matter."""
    degrees = network.degrees.astype(float)
    onward = degrees @ (degrees - 1) / max(degrees.sum(), 1)
    chance = np.clip(_TIMES_THRESHOLD / max(onward, 1), 1 / max(network.mean_degree, 2), 0.8)
    return SIR(transmission=float(f"{chance / (1 - chance):.2g}"), recovery=1.0)


def trace(name: str, network: Network, epidemic: SIR) -> Line:
    """The curve of this name."""
    return _course(network, epidemic) if name == "epidemic" else _STRUCTURE[name](network)


def degree_bin(degrees: Floats | Ints) -> Ints:
    """The range that each degree falls in. There are two to each doubling."""
    return np.searchsorted(_BIN_STARTS, degrees, side="right")


def at_least(degrees: Curve) -> Line:
    """The share of nodes with at least each degree, ending at the first that none reaches."""
    steps = np.unique(np.round(2 ** (np.arange(128) / 4)))
    steps = steps[: np.searchsorted(steps, degrees.x.max(initial=0), side="right") + 1]
    tail = np.append(np.cumsum(degrees.y[::-1])[::-1], 0)
    return Line(steps, tail[np.searchsorted(degrees.x, steps)])


def _binned(curve: Curve, network: Network) -> Line:
    """The mean over the nodes in each range of degrees, at the range's middle."""
    counts = np.bincount(network.degrees)[curve.x]
    bins, place = np.unique(degree_bin(curve.x), return_inverse=True)
    middles = np.sqrt(_BIN_STARTS[bins - 1] * (_BIN_STARTS[bins] - 1.0))
    return Line(middles, np.bincount(place, counts * curve.y) / np.bincount(place, counts))


def _thinned(curve: Curve) -> Line:
    step = 1 + len(curve.x) // _MOST_DISTANCES
    return Line(curve.x[::step], curve.y[::step])


def _course(network: Network, epidemic: SIR) -> Line:
    """The mean share that is infectious over time, in the outbreaks that take off."""
    runs = int(np.clip(_EPIDEMIC_WORK // (network.edge_count + network.node_count), 2, 400))
    curves = spread(network, epidemic, initial=INITIAL_SHARE, runs=runs, seed=0).curves
    return Line(curves.times, curves.bands["infectious"].mean)


_STRUCTURE: dict[str, Callable[[Network], Line]] = {
    "degrees": lambda network: at_least(measures.degree_distribution(network)),
    "clustering": lambda network: _binned(measures.clustering_by_degree(network), network),
    "neighbors": lambda network: _binned(measures.neighbor_degree_by_degree(network), network),
    "distances": lambda network: _thinned(measures.distance_distribution(network)),
    "outbreaks": lambda network: Line(_CHANCES, measures.outbreak_sizes(network, _CHANCES)),
}
LINES = (*_STRUCTURE, "epidemic")
