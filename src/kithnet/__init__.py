"""Realistic synthetic social networks: read, measure, fit, sample, compare and spread."""

from importlib import import_module
from typing import TYPE_CHECKING

from kithnet.errors import InputError, KithnetError, OutputError, ParameterError
from kithnet.version import __version__

# Public names load on first use, which keeps `import kithnet` instant.
_HOMES = {
    "kithnet.comparison": ["Comparison", "compare", "compare_each"],
    "kithnet.errors": ["ClusterError"],
    "kithnet.io.reader": ["read"],
    "kithnet.io.tables": ["write_table"],
    "kithnet.io.writer": ["write"],
    "kithnet.measures": [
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
    ],
    "kithnet.models.growth": ["GrowthModel", "grow"],
    "kithnet.models.targets": ["Targets"],
    "kithnet.models": ["design", "fit", "load"],
    "kithnet.network": ["Network"],
    "kithnet.runtime.cluster": ["connect"],
    "kithnet.replication": ["Replication", "replicate"],
    "kithnet.report": ["plot", "save_plot", "write_report"],
    "kithnet.report.figures": [
        "plot_clustering_by_degree",
        "plot_degree_distribution",
        "plot_distances",
        "plot_epidemic_curve",
        "plot_neighbor_degree_by_degree",
        "plot_network",
        "plot_outbreak_sizes",
    ],
    "kithnet.runtime.parallel": ["set_workers"],
    "kithnet.spreading.interventions": ["Immunize", "RemoveContacts"],
    "kithnet.spreading.processes.deffuant": ["Deffuant"],
    "kithnet.spreading.processes.gossip": ["Gossip"],
    "kithnet.spreading.processes.impact": ["Impact"],
    "kithnet.spreading.processes.rumor": ["Rumor"],
    "kithnet.spreading.processes.sir": ["SEIR", "SIR"],
    "kithnet.spreading.processes.sis": ["SIS"],
    "kithnet.spreading.processes.virus": ["Virus"],
    "kithnet.spreading.processes.voter": ["Voter"],
    "kithnet.spreading.runner": ["spread", "spread_scenarios"],
    "kithnet.spreading.starts": ["Hubs"],
    "kithnet.sweeps": ["Sweep", "sweep"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}

__all__ = ["InputError", "KithnetError", "OutputError", "ParameterError", "__version__"]

if TYPE_CHECKING:
    from kithnet.comparison import Comparison as Comparison
    from kithnet.comparison import compare as compare
    from kithnet.comparison import compare_each as compare_each
    from kithnet.errors import ClusterError as ClusterError
    from kithnet.io.reader import read as read
    from kithnet.io.tables import write_table as write_table
    from kithnet.io.writer import write as write
    from kithnet.measures import Measures as Measures
    from kithnet.measures import assortativity as assortativity
    from kithnet.measures import clustering as clustering
    from kithnet.measures import clustering_by_degree as clustering_by_degree
    from kithnet.measures import condensed_clustering as condensed_clustering
    from kithnet.measures import coreness as coreness
    from kithnet.measures import degeneracy as degeneracy
    from kithnet.measures import degree_distance as degree_distance
    from kithnet.measures import degree_distribution as degree_distribution
    from kithnet.measures import distance_distribution as distance_distribution
    from kithnet.measures import find_communities as find_communities
    from kithnet.measures import leading_eigenvalue as leading_eigenvalue
    from kithnet.measures import leaf_share as leaf_share
    from kithnet.measures import measure as measure
    from kithnet.measures import measure_some as measure_some
    from kithnet.measures import modularity as modularity
    from kithnet.measures import neighbor_degree_by_degree as neighbor_degree_by_degree
    from kithnet.measures import node_triangles as node_triangles
    from kithnet.measures import outbreak_sizes as outbreak_sizes
    from kithnet.measures import path_length as path_length
    from kithnet.measures import power_law as power_law
    from kithnet.measures import s_max as s_max
    from kithnet.measures import s_metric as s_metric
    from kithnet.measures import tail_index as tail_index
    from kithnet.measures import transitivity as transitivity
    from kithnet.models import design as design
    from kithnet.models import fit as fit
    from kithnet.models import load as load
    from kithnet.models.growth import GrowthModel as GrowthModel
    from kithnet.models.growth import grow as grow
    from kithnet.models.targets import Targets as Targets
    from kithnet.network import Network as Network
    from kithnet.replication import Replication as Replication
    from kithnet.replication import replicate as replicate
    from kithnet.report import plot as plot
    from kithnet.report import save_plot as save_plot
    from kithnet.report import write_report as write_report
    from kithnet.report.figures import plot_clustering_by_degree as plot_clustering_by_degree
    from kithnet.report.figures import plot_degree_distribution as plot_degree_distribution
    from kithnet.report.figures import plot_distances as plot_distances
    from kithnet.report.figures import plot_epidemic_curve as plot_epidemic_curve
    from kithnet.report.figures import (
        plot_neighbor_degree_by_degree as plot_neighbor_degree_by_degree,
    )
    from kithnet.report.figures import plot_network as plot_network
    from kithnet.report.figures import plot_outbreak_sizes as plot_outbreak_sizes
    from kithnet.runtime.cluster import connect as connect
    from kithnet.runtime.parallel import set_workers as set_workers
    from kithnet.spreading.interventions import Immunize as Immunize
    from kithnet.spreading.interventions import RemoveContacts as RemoveContacts
    from kithnet.spreading.processes.deffuant import Deffuant as Deffuant
    from kithnet.spreading.processes.gossip import Gossip as Gossip
    from kithnet.spreading.processes.impact import Impact as Impact
    from kithnet.spreading.processes.rumor import Rumor as Rumor
    from kithnet.spreading.processes.sir import SEIR as SEIR
    from kithnet.spreading.processes.sir import SIR as SIR
    from kithnet.spreading.processes.sis import SIS as SIS
    from kithnet.spreading.processes.virus import Virus as Virus
    from kithnet.spreading.processes.voter import Voter as Voter
    from kithnet.spreading.runner import spread as spread
    from kithnet.spreading.runner import spread_scenarios as spread_scenarios
    from kithnet.spreading.starts import Hubs as Hubs
    from kithnet.sweeps import Sweep as Sweep
    from kithnet.sweeps import sweep as sweep
else:
    __all__ += _HOME_OF

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'kithnet' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOME_OF[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__all__)
