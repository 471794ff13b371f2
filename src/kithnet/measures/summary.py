"""All measures of a network at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from kithnet.measures.survey import DEFINITIONS, PAPER_MEASURES, measure_some, why_undefined
from kithnet.network import NetworkLike, as_network
from kithnet.tables import Table, Tabular, format_estimate, format_number

_SECTIONS = {
    "Size": ("nodes", "edges", "mean_degree", "components", "largest_component_nodes"),
    "The paper's six measures": PAPER_MEASURES,
    "Degrees": (
        "max_degree",
        "power_law_exponent",
        "power_law_cutoff",
        "assortativity",
        "s",
        "s_max",
    ),
    "Cohesion": ("triangles", "transitivity", "degeneracy", "modularity", "leading_eigenvalue"),
    "An equally dense random graph": ("random_path_length", "random_clustering"),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Measures(Tabular):
    """What `measure` finds. An undefined measure is None, and has its reason in `undefined`."""

    nodes: int
    edges: int
    mean_degree: float
    max_degree: int
    components: int
    largest_component_nodes: int
    path_length: float | None
    path_length_error: float | None
    """The standard error of a sampled path length; zero when it is exact."""
    clustering: float | None
    condensed_clustering: float | None
    leaf_share: float | None
    tail_index: float | None
    s_metric: float | None
    s: int
    s_max: int
    power_law_exponent: float | None
    power_law_cutoff: int | None
    assortativity: float | None
    triangles: int
    transitivity: float | None
    degeneracy: int
    modularity: float | None
    leading_eigenvalue: float | None
    random_clustering: float | None
    random_path_length: float | None
    degree_distribution: dict[int, int]
    """The number of nodes at each degree that occurs."""
    undefined: dict[str, str]
    seed: int
    """The seed of the search for communities, and of a sampled path length."""

    def table(self) -> Table:
        rows: list[tuple[str, ...]] = []
        for heading, names in _SECTIONS.items():
            rows += [(heading,), *map(self._row, names)]
        return Table(header=("Measure", "Value", ""), rows=rows, align="<><")

    def _row(self, name: str) -> tuple[str, str, str]:
        value, remarks = format_number(getattr(self, name)), []
        if name in self.undefined:
            remarks.append(self.undefined[name])
        elif name == "path_length":
            if self.path_length_error:
                value = format_estimate(self.path_length, self.path_length_error, digits=5)
                remarks.append("sampled, with its standard error")
            if self.components > 1:
                remarks.append(f"within each of {self.components:,} components")
        return DEFINITIONS[name].label, value, "; ".join(remarks)


def measure(network: NetworkLike, *, exact: bool | None = None, seed: int = 0) -> Measures:
    """Measure a network. The same network always gives the same result.

    The path length is exact where that is quick, and always with `exact=True`. `seed` draws its
    sources otherwise, and steers the search for communities.
    """
    network = as_network(network)
    values: dict[str, Any] = measure_some(network, DEFINITIONS, exact=exact, seed=seed)
    counts = np.bincount(network.degrees)
    return Measures(
        **values,
        degree_distribution={int(k): int(counts[k]) for k in np.flatnonzero(counts)},
        undefined={name: why_undefined(network, name) for name in values if values[name] is None},
        seed=seed,
    )
