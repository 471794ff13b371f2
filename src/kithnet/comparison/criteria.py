"""Which measures are compared, and how close counts as a match."""

from dataclasses import dataclass

from kithnet.measures.survey import DEFINITIONS
from kithnet.models.targets import TOLERANCE

OUTBREAKS = {f"outbreak_size_{chance}": chance for chance in (0.05, 0.1, 0.2, 0.4)}
DISTANCES = ("degree_distance", "clustering_gap")  # from the real network, whose own value is 0
SIZE_TOLERANCE = 0.05  # node counts this close are the same size

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Limit:
    """An allowed difference: a share of the real value, or a fixed amount if that is more."""

    share: float = TOLERANCE
    amount: float = 0.0

    def is_relative(self, real: float) -> bool:
        return self.share * abs(real) > self.amount

    def width(self, real: float) -> float:
        return max(self.share * abs(real), self.amount)

    def holds(self, real: float | None, other: float | None) -> bool:
        """Two undefined values agree, and an undefined one differs from any number."""
        if real is None or other is None:
            return real is other
        return abs(other - real) <= self.width(real) + _ROUNDING

    def text(self, real: float) -> str:
        return f"{self.share:.0%}" if self.is_relative(real) else f"{self.amount:g}"

    def difference_text(self, real: float, other: float) -> str:
        """`other` less `real`, in the limit's own unit."""
        if self.is_relative(real):
            return f"{(other - real) / abs(real):+z,.1%}"
        return f"{other - real:+z,.{4 if 0 < self.amount < 0.01 else 3}f}"


@dataclass(frozen=True)
class Criterion:
    name: str
    limit: Limit = Limit()
    size_free: bool = False
    """Whether scaling holds it fixed. The others are not judged across sizes."""
    own_label: str = ""

    @property
    def label(self) -> str:
        return self.own_label or DEFINITIONS[self.name].label


_SHARE = Limit(amount=0.0005)  # 5% of next to nothing would be no more than noise
_POINTS = Limit(share=0, amount=0.02)

PAPER = "The paper's six measures"
SECTIONS = {
    "Size": (
        Criterion("nodes"),
        Criterion("edges"),
        Criterion("mean_degree", size_free=True),
        Criterion("components"),
        Criterion("largest_component_share", _POINTS, True, "Largest component's share"),
    ),
    PAPER: (
        Criterion("path_length"),
        Criterion("clustering", _SHARE, True),
        Criterion("condensed_clustering", _SHARE, True),
        Criterion("leaf_share", _SHARE, True),
        Criterion("tail_index", Limit(amount=0.02)),
        Criterion("s_metric"),
    ),
    "Degrees": (
        Criterion("degree_distance", Limit(0, TOLERANCE), True, "Degree distribution distance"),
        Criterion("max_degree"),
        Criterion("assortativity", _POINTS, True),
        Criterion("leading_eigenvalue"),
    ),
    "Cohesion": (
        Criterion("transitivity", _SHARE, True),
        Criterion("clustering_gap", _POINTS, True, "Clustering by degree, mean gap"),
        Criterion("triangles", Limit(amount=1)),
        Criterion("degeneracy"),
        Criterion("modularity", Limit(amount=0.02)),
    ),
    "Spreading": tuple(
        Criterion(name, _POINTS, True, f"Outbreak size at T = {chance}")
        for name, chance in OUTBREAKS.items()
    ),
}
CRITERIA = {criterion.name: criterion for section in SECTIONS.values() for criterion in section}
SURVEYED = [name for name in CRITERIA if name in DEFINITIONS]


@dataclass(frozen=True)
class Condition:
    """One of the four things that make a network faithful. All its measures must be in limit."""

    label: str
    measures: tuple[str, ...]
    limit: Limit


def conditions(same_size: bool) -> tuple[Condition, ...]:
    """Paths lengthen with size, so across sizes the mean degree takes their place."""
    return (
        Condition("outbreak size", tuple(OUTBREAKS), _POINTS),
        Condition("clustering", ("clustering",), Limit(0.1, 0.001)),
        Condition("path length", ("path_length",), Limit())
        if same_size
        else Condition("mean degree", ("mean_degree",), Limit()),
        Condition("largest component", ("largest_component_share",), _POINTS),
    )


def is_same_size(nodes: int, other: int) -> bool:
    return Limit(SIZE_TOLERANCE).holds(nodes, other)
