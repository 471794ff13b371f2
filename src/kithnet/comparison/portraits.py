"""All that a comparison or a report needs of one network, small enough to keep for many."""

from dataclasses import dataclass

import numpy as np

from kithnet import measures
from kithnet.comparison.criteria import OUTBREAKS, SURVEYED
from kithnet.comparison.lines import LINES, Line, degree_bin, trace
from kithnet.comparison.sketches import Sketch, sketch
from kithnet.measures import Curve
from kithnet.measures.curve import ks_distance
from kithnet.measures.survey import why_undefined
from kithnet.network import Network, Origin
from kithnet.spreading.processes.sir import SIR

_JUDGED_LINES = ("clustering", "outbreaks")
_EXACT_SAMPLE_EDGES = 100_000  # past this, an exact path length would be half the work on a sample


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
    epidemic: SIR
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


def portray(network: Network, epidemic: SIR, *, figures: bool, sketched: bool) -> Portrait:
    """Measure a network once. Without `figures`, the curves that serve only those are left out."""
    estimated = network.seed is not None and network.edge_count > _EXACT_SAMPLE_EDGES
    values = measures.measure_some(network, SURVEYED, exact=False if estimated else None)
    lines = {name: trace(name, network, epidemic) for name in (LINES if figures else _JUDGED_LINES)}
    outbreaks = {name: float(np.interp(t, *lines["outbreaks"])) for name, t in OUTBREAKS.items()}
    largest = int(np.bincount(network.components).max()) / network.node_count
    return Portrait(
        origin=network.origin,
        nodes=network.node_count,
        edges=network.edge_count,
        values=values | outbreaks | {"largest_component_share": largest},
        undefined={name: why_undefined(network, name) for name in values if values[name] is None},
        degrees=measures.degree_distribution(network),
        lines=lines,
        epidemic=epidemic,
        sketch=sketch(network) if figures and sketched else None,
    )


def _clustering_gap(real: Portrait, other: Portrait) -> float | None:
    """How far clustering is off among nodes of like degree, on average over the real nodes."""
    (x, y), theirs = real.lines["clustering"], other.lines["clustering"]
    if not len(x) or not len(theirs.x):
        return None
    weights = np.bincount(degree_bin(real.degrees.x), real.degrees.y)[degree_bin(x)]
    return float(np.average(np.abs(np.interp(x, *theirs) - y), weights=weights))
