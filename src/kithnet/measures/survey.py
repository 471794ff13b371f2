"""Every measure by name: what it is called, how it is found, and why it may be undefined."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.checks import check_choice, check_count
from kithnet.measures import communities, cores, degrees, exponent, hubs, paths, spectrum
from kithnet.measures.cohesion import Cohesion, cohesion
from kithnet.network import Network, NetworkLike, as_network

PAPER_MEASURES = (
    "path_length",
    "clustering",
    "condensed_clustering",
    "leaf_share",
    "tail_index",
    "s_metric",
)


def measure_some(
    network: NetworkLike, names: Iterable[str], *, exact: bool | None = None, seed: int = 0
) -> dict[str, float | None]:
    """Only the named fields of `Measures`, sharing their work. An undefined one is None."""
    survey = _Survey(as_network(network), exact, check_count("seed", seed))
    chosen = [check_choice("measure", name, DEFINITIONS) for name in names]
    values = {name: DEFINITIONS[name].find(survey) for name in chosen}
    return {name: None if math.isnan(value) else value for name, value in values.items()}


def why_undefined(network: Network, name: str) -> str:
    """The reason that the named measure has no value on this network."""
    if not network.edge_count:
        return "there is no edge"
    return DEFINITIONS[name].undefined_when


@dataclass
class _Survey:
    """The work that several measures share."""

    network: Network
    exact: bool | None
    seed: int

    @cached_property
    def component_sizes(self) -> Ints:
        return np.bincount(self.network.components)

    @cached_property
    def path_length(self) -> paths.Estimate:
        return paths.estimate_path_length(self.network, exact=self.exact, seed=self.seed)

    @cached_property
    def cohesion(self) -> Cohesion:
        return cohesion(self.network)

    @cached_property
    def power_law(self) -> exponent.PowerLaw:
        return exponent.power_law(self.network)

    @cached_property
    def s(self) -> int:
        return degrees.degree_products(self.network)

    @cached_property
    def s_max(self) -> int:
        return hubs.s_max(self.network)


def _random_clustering(network: Network) -> float:
    """The chance that two nodes are linked, which is C in a random graph of this density."""
    return network.mean_degree / (network.node_count - 1) if network.edge_count else math.nan


def _random_path_length(network: Network) -> float:
    """Watts and Strogatz's approximation for a random graph of this density."""
    if network.mean_degree <= 1:
        return math.nan
    return math.log(network.node_count) / math.log(network.mean_degree)


class Definition(NamedTuple):
    label: str
    find: Callable[[_Survey], float]
    undefined_when: str = ""


_NO_PAIR = "no node has two neighbours"
_ONE_DEGREE = "all linked nodes have the same degree"

DEFINITIONS = {
    "nodes": Definition("Nodes", lambda s: s.network.node_count),
    "edges": Definition("Edges", lambda s: s.network.edge_count),
    "mean_degree": Definition("Mean degree", lambda s: s.network.mean_degree),
    "max_degree": Definition("Largest degree", lambda s: int(s.network.degrees.max(initial=0))),
    "components": Definition("Components", lambda s: len(s.component_sizes)),
    "largest_component_nodes": Definition(
        "Nodes in the largest", lambda s: int(s.component_sizes.max(initial=0))
    ),
    "path_length": Definition("Path length L", lambda s: s.path_length.value),
    "path_length_error": Definition("Standard error of L", lambda s: s.path_length.error),
    "clustering": Definition("Clustering C", lambda s: s.cohesion.clustering),
    "condensed_clustering": Definition(
        "Condensed clustering C'", lambda s: s.cohesion.condensed_clustering, _NO_PAIR
    ),
    "leaf_share": Definition("Leaf share O", lambda s: degrees.leaf_share(s.network)),
    "tail_index": Definition("Tail index", lambda s: degrees.tail_index(s.network), _ONE_DEGREE),
    "s_metric": Definition("Hub connectivity S", lambda s: s.s / s.s_max if s.s else math.nan),
    "s": Definition("Sum of degree products s", lambda s: s.s),
    "s_max": Definition("Its upper bound s_max", lambda s: s.s_max),
    "power_law_exponent": Definition(
        "Power-law exponent", lambda s: s.power_law.exponent, _ONE_DEGREE
    ),
    "power_law_cutoff": Definition("Its lowest degree", lambda s: s.power_law.cutoff, _ONE_DEGREE),
    "assortativity": Definition(
        "Assortativity", lambda s: degrees.assortativity(s.network), _ONE_DEGREE
    ),
    "triangles": Definition("Triangles", lambda s: s.cohesion.triangles),
    "transitivity": Definition("Transitivity", lambda s: s.cohesion.transitivity, _NO_PAIR),
    "degeneracy": Definition("Degeneracy", lambda s: cores.degeneracy(s.network)),
    "modularity": Definition(
        "Modularity", lambda s: communities.modularity(s.network, seed=s.seed)
    ),
    "leading_eigenvalue": Definition(
        "Leading eigenvalue", lambda s: spectrum.leading_eigenvalue(s.network)
    ),
    "random_clustering": Definition("Random graph's C", lambda s: _random_clustering(s.network)),
    "random_path_length": Definition(
        "Random graph's L", lambda s: _random_path_length(s.network), "the mean degree is 1 or less"
    ),
}
