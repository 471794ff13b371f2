"""Measures of a network: all at once with `measure`, or one at a time (NaN where undefined)."""

from kithnet.measures.cohesion import (
    clustering,
    clustering_by_degree,
    condensed_clustering,
    transitivity,
)
from kithnet.measures.communities import find_communities, modularity
from kithnet.measures.cores import coreness, degeneracy
from kithnet.measures.curve import Curve
from kithnet.measures.degrees import (
    assortativity,
    degree_distance,
    degree_distribution,
    leaf_share,
    neighbor_degree_by_degree,
    tail_index,
)
from kithnet.measures.exponent import power_law
from kithnet.measures.hubs import s_max, s_metric
from kithnet.measures.outbreaks import outbreak_sizes
from kithnet.measures.paths import distance_distribution, path_length
from kithnet.measures.spectrum import leading_eigenvalue
from kithnet.measures.summary import Measures, measure
from kithnet.measures.survey import PAPER_MEASURES, measure_some
from kithnet.measures.triangles import node_triangles

__all__ = [
    "PAPER_MEASURES",
    "Curve",
    "Measures",
    "assortativity",
    "clustering",
    "clustering_by_degree",
    "condensed_clustering",
    "coreness",
    "degeneracy",
    "degree_distance",
    "degree_distribution",
    "distance_distribution",
    "find_communities",
    "leading_eigenvalue",
    "leaf_share",
    "measure",
    "measure_some",
    "modularity",
    "neighbor_degree_by_degree",
    "node_triangles",
    "outbreak_sizes",
    "path_length",
    "power_law",
    "s_max",
    "s_metric",
    "tail_index",
    "transitivity",
]
