"""All that a comparison or a report needs of one network, small enough to keep for many."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kithnet import measures
from kithnet.arrays import Floats, Ints
from kithnet.comparison.criteria import OUTBREAKS, SURVEYED
from kithnet.comparison.sketches import Sketch, sketch
from kithnet.measures import Curve
from kithnet.measures.survey import why_undefined
from kithnet.network import Network, Origin
from kithnet.spreading.processes.sir import SIR
from kithnet.spreading.runner import spread

INITIAL_SHARE = 0.01  # a share, so that epidemics take the same time at any size

_CHANCES = np.union1d([0.01, 0.02, 0.03, 0.075, 0.15, *np.arange(11) / 10], [*OUTBREAKS.values()])
_BIN_STARTS = np.unique(np.round(2 ** (np.arange(64) / 2)).astype(np.int64))
_MOST_DISTANCES = 200
_EPIDEMIC_EDGES = 2_000_000  # larger networks vary less from run to run, and so need fewer
_TIMES_THRESHOLD = 4


class Line(NamedTuple):
    x: Floats | Ints
    y: Floats


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Portrait:
    """It holds no label, and no edge outside its sketch."""

    origin: Origin
    nodes: int
    edges: int
    values: dict[str, float | None]
    undefined: dict[str, str]
    """The reason for each value that is None."""
    degrees: Curve
    lines: dict[str, Line]
    """The curves that figures show, by name."""
    epidemic: SIR | None
    sketch: Sketch | None

    @property
    def is_synthetic(self) -> bool:
        """Whether kithnet drew it. A network from a file may hold real ties."""
        return self.origin.seed is not None

    def distances_from(self, real: "Portrait") -> dict[str, float | None]:
        return {
            "degree_distance": ks_distance(real.degrees, self.degrees),
            "clustering_gap": _clustering_gap(real, self),
        }


def portray(
    network: Network,
    epidemic: SIR | None,
    *,
    sketched: bool = False,
    known: Mapping[str, Any] | None = None,
) -> Portrait:
    """Measure a network, unless its values are `known`.

    Without an `epidemic` to run, the curves that serve only figures are left out.
    """
    found = known or measures.measure_some(network, SURVEYED)
    values = {name: found[name] for name in SURVEYED}
    outbreaks = Line(_CHANCES, measures.outbreak_sizes(network, _CHANCES))
    degrees = measures.degree_distribution(network)
    lines = {
        "outbreaks": outbreaks,
        "clustering": _binned(measures.clustering_by_degree(network), degrees),
    }
    if epidemic:
        lines |= {
            "degrees": _at_least(degrees),
            "neighbors": _binned(measures.neighbor_degree_by_degree(network), degrees),
            "distances": _thinned(measures.distance_distribution(network)),
            "epidemic": _course(network, epidemic),
        }
    return Portrait(
        origin=network.origin,
        nodes=network.node_count,
        edges=network.edge_count,
        values=values
        | {name: float(np.interp(chance, *outbreaks)) for name, chance in OUTBREAKS.items()}
        | {"largest_component_share": np.bincount(network.components).max().item() / len(network)},
        undefined={name: why_undefined(network, name) for name in values if values[name] is None},
        degrees=degrees,
        lines=lines,
        epidemic=epidemic,
        sketch=sketch(network) if sketched else None,
    )


def telling_epidemic(network: Network) -> SIR:
    """An epidemic well above this network's threshold, yet mild enough for structure to matter."""
    degrees = network.degrees.astype(float)
    onward = degrees @ (degrees - 1) / max(degrees.sum(), 1)
    chance = np.clip(_TIMES_THRESHOLD / max(onward, 1), 1 / max(network.mean_degree, 2), 0.8)
    return SIR(transmission=float(f"{chance / (1 - chance):.2g}"), recovery=1.0)


def ks_distance(first: Curve, second: Curve) -> float:
    length = max(first.x[-1], second.x[-1]) + 1
    gaps = np.bincount(first.x, first.y, length) - np.bincount(second.x, second.y, length)
    return float(np.abs(gaps.cumsum()).max())


def _clustering_gap(real: Portrait, other: Portrait) -> float | None:
    """How far clustering is off among nodes of like degree, on average over the real nodes."""
    (x, y), theirs = real.lines["clustering"], other.lines["clustering"]
    if not len(x) or not len(theirs.x):
        return None
    weights = np.bincount(_bin(real.degrees.x), real.degrees.y)[_bin(x)]
    return float(np.average(np.abs(np.interp(x, *theirs) - y), weights=weights))


def _bin(degrees: Floats | Ints) -> Ints:
    return np.searchsorted(_BIN_STARTS, degrees, side="right")


def _binned(curve: Curve, degrees: Curve) -> Line:
    """The mean over the nodes in each of a fixed set of degree ranges, at the range's middle."""
    shares = degrees.y[np.searchsorted(degrees.x, curve.x)]
    bins, place = np.unique(_bin(curve.x), return_inverse=True)
    middles = np.sqrt(_BIN_STARTS[bins - 1] * (_BIN_STARTS[bins] - 1.0))
    return Line(middles, np.bincount(place, shares * curve.y) / np.bincount(place, shares))


def _at_least(degrees: Curve) -> Line:
    """The share of nodes with at least each degree, ending at the first that none reaches."""
    steps = np.unique(np.round(2 ** (np.arange(128) / 4)))
    steps = steps[: np.searchsorted(steps, degrees.x[-1], side="right") + 1]
    tail = np.append(np.cumsum(degrees.y[::-1])[::-1], 0)
    return Line(steps, tail[np.searchsorted(degrees.x, steps)])


def _thinned(curve: Curve) -> Line:
    step = 1 + len(curve.x) // _MOST_DISTANCES
    return Line(curve.x[::step], curve.y[::step])


def _course(network: Network, epidemic: SIR) -> Line:
    """The mean share that is infectious over time, in the outbreaks that take off."""
    runs = int(np.clip(_EPIDEMIC_EDGES // (network.edge_count + network.node_count), 2, 400))
    curves = spread(network, epidemic, initial=INITIAL_SHARE, runs=runs, seed=0).curves
    return Line(curves.times, curves.bands["infectious"].mean)
