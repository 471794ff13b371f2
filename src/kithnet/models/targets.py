"""The measures that a model aims at, and how close it came."""

from dataclasses import dataclass

TOLERANCE = 0.05  # the paper counts a measure as matched within 5%


@dataclass(frozen=True, kw_only=True)
class Targets:
    """A size, and any of the paper's six measures."""

    nodes: int
    edges: int
    path_length: float | None = None
    clustering: float | None = None
    condensed_clustering: float | None = None
    leaf_share: float | None = None
    tail_index: float | None = None
    s_metric: float | None = None

    @property
    def measures(self) -> dict[str, float]:
        """The measures that were given, by name."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return {name: value for name, value in given.items() if name not in ("nodes", "edges")}


@dataclass(frozen=True)
class Reached:
    """A target beside the mean over a model's samples, which is None where undefined."""

    measure: str
    target: float
    value: float | None

    @property
    def met(self) -> bool:
        return self.value is not None and (
            abs(self.value - self.target) <= TOLERANCE * abs(self.target) + 1e-12
        )
