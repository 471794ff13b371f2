"""The measures that a model aims at, and how close it came."""

import math
from dataclasses import dataclass

from kithnet.checks import MAX_NODES, check_choice, check_count, check_number, check_probability
from kithnet.errors import ParameterError
from kithnet.measures import PAPER_MEASURES

TOLERANCE = 0.05  # the paper counts a measure as matched within 5%
_ROUNDING = 0.005  # published figures may have only two decimals, and must not be refused for it


def check_size(nodes: float, edges: float) -> tuple[int, int]:
    """Return the counts as ints if a connected simple network can have them."""
    nodes, edges = check_count("nodes", nodes, 2, MAX_NODES), check_count("edges", edges)
    if not nodes - 1 <= edges <= math.comb(nodes, 2):
        raise ParameterError(
            f"a connected network of {nodes:,} nodes has {nodes - 1:,} to "
            f"{math.comb(nodes, 2):,} edges, not {edges:,}"
        )
    return nodes, edges


@dataclass(frozen=True, kw_only=True)
class Targets:
    """A size, and any of the paper's six measures.

    Numbers that provably fit no connected simple network raise a `ParameterError`.
    """

    nodes: int
    edges: int
    path_length: float | None = None
    clustering: float | None = None
    condensed_clustering: float | None = None
    leaf_share: float | None = None
    tail_index: float | None = None
    s_metric: float | None = None

    def __post_init__(self) -> None:
        nodes, edges = check_size(self.nodes, self.edges)
        vars(self).update(nodes=nodes, edges=edges)
        for name, value in self.measures.items():
            if name == "tail_index":
                vars(self)[name] = check_number(name, value, -math.inf)
            elif name == "path_length":
                vars(self)[name] = check_number(name, value, 1)
            elif name == "s_metric":
                vars(self)[name] = check_number(name, value, 0, 1, above=True)
            else:
                vars(self)[name] = check_probability(name, value)
        self._check_against_size()
        self._check_against_each_other()

    @property
    def measures(self) -> dict[str, float]:
        """The measures that were given, by name."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return {name: value for name, value in given.items() if name not in ("nodes", "edges")}

    def _check_against_size(self) -> None:
        size = f"a connected network of {self.nodes:,} nodes and {self.edges:,} edges"
        ranges = possible_ranges(self.nodes, self.edges)
        for name, value in self.measures.items():
            possible = ranges[name]
            if possible is None:
                raise ParameterError(f"{name} {value:g} is impossible: {size} has none")
            least, most = possible
            if _below(value) > most or _above(value) < least:
                bound = f"at most {most:.4g}" if value > most else f"at least {least:.4g}"
                raise ParameterError(f"{name} {value:g} is impossible: in {size} it is {bound}")

    def _check_against_each_other(self) -> None:
        """Hold the given ones to clustering = condensed_clustering * (1 - leaf_share)."""
        names = ("clustering", "condensed_clustering", "leaf_share")
        given = {name: value for name, value in self.measures.items() if name in names}
        if len(given) < 2:
            return
        ranges = possible_ranges(self.nodes, self.edges)
        whole, condensed, leaves = (
            (_below(given[name]), min(_above(given[name]), 1))
            if name in given
            else ranges[name] or (0, 1)
            for name in names
        )
        least, most = condensed[0] * (1 - leaves[1]), condensed[1] * (1 - leaves[0])
        if whole[0] <= most and least <= whole[1]:
            return
        cause = "clustering is always condensed_clustering * (1 - leaf_share)"
        for name, (low, high) in zip(names, (whole, condensed, leaves), strict=True):
            if name not in given:
                cause += f", and at this size {name} is from {low:.4g} to {high:.4g}"
        *others, last = (f"{name} {value:g}" for name, value in given.items())
        raise ParameterError(f"{', '.join(others)} and {last} conflict: {cause}")


@dataclass(frozen=True)
class Reached:
    """A target beside the mean over a model's samples, which is None where undefined."""

    measure: str
    target: float
    value: float | None

    def __post_init__(self) -> None:
        check_choice("measure", self.measure, PAPER_MEASURES)

    @property
    def met(self) -> bool:
        return self.value is not None and (
            abs(self.value - self.target) <= TOLERANCE * abs(self.target) + 1e-12
        )


def possible_ranges(nodes: int, edges: int) -> dict[str, tuple[float, float] | None]:
    """Bounds on each measure of a connected network of this size; None where it is undefined."""
    pairs, cycles = math.comb(nodes, 2), edges - nodes + 1
    # The fewest nodes that can hold all the cycles. Every other node can be a leaf.
    core = math.ceil((3 + math.sqrt(1 + 8 * cycles)) / 2) if cycles else min(nodes - 2, 1)
    # A cycle adds most to the sum of local clustering as a triangle with a stalk: 1 + 1 + 1/3.
    most_sum = 7 * cycles / 3 if nodes > 3 else 3 * cycles
    # Past half of all pairs, triangles cannot be avoided (Moon and Moser).
    triangles = max(edges * (4 * edges - nodes**2) / (3 * nodes), 0)
    least_clustering = triangles / max(math.comb(nodes, 3), 1)
    return {
        "path_length": (2 - edges / pairs, _longest_distances(nodes, cycles, core) / pairs),
        "clustering": (least_clustering, min(most_sum / nodes, 1)),
        "condensed_clustering": (least_clustering, min(most_sum / core, 1)) if core else None,
        "leaf_share": (0 if cycles else 2 / nodes, 1 - core / nodes),
        "tail_index": None if edges == pairs else (-math.inf, math.inf),
        "s_metric": (1 if edges == pairs else 0, 1),
    }


def _longest_distances(nodes: int, cycles: int, core: int) -> int:
    """The largest sum of distances, which a clique with one long tail has (Soltes)."""
    clique = core - 1 if cycles else 1
    tail = nodes - clique
    joined = cycles - math.comb(clique - 1, 2) + 1  # the clique's nodes that the tail touches
    across = clique * math.comb(tail + 1, 2) + (clique - joined) * tail
    return math.comb(clique, 2) + math.comb(tail + 1, 3) + across


def _below(value: float) -> float:
    return value - min(_ROUNDING, abs(value) / 2)


def _above(value: float) -> float:
    return value + _ROUNDING
