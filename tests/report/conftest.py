import networkx as nx
import pytest

import kithnet as kn
from kithnet.models.growth import GrowthModel
from kithnet.network import Origin, as_network


@pytest.fixture(scope="package")
def real():
    graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(300, 3, 0.6, seed=1), "person{}".format)
    return as_network(graph).with_origin(Origin("<b>$a_$ 山田.csv", notes=("<i>900 rows",)))


@pytest.fixture(scope="package")
def results(real):
    """One result of each kind."""
    doses = [None, kn.Immunize(0.1, "degree"), kn.Immunize(0.9, "degree")]
    return {
        "comparison": kn.replicate(
            real, model=GrowthModel(nodes=300, edges=real.edge_count), count=3, seed=1
        ),
        "measures": kn.measure(real),
        "large": kn.grow(30_000, edges=40_000, seed=1),
        "sweep": kn.sweep(against=real, friend=[0.1, 0.5], hub=[0, 1], runs=2, seed=1),
        "runs": kn.spread(real, kn.SIR(), initial=["person7"], runs=50, seed=1),
        "scenarios": kn.spread_scenarios(real, kn.SIR(), interventions=doses, runs=40, seed=1),
    }


@pytest.fixture(scope="package")
def pages(results, real, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for kind, result in results.items():
        kn.write_report(result, folder / f"{kind}.html", network=real, command="kithnet <x> &")
    return {path.stem: path.read_text(encoding="utf-8") for path in folder.iterdir()}
