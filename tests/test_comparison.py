import json
import math
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from scipy.stats import ks_2samp
from support import networks

import kithnet as kn
from kithnet.comparison.criteria import CRITERIA, Limit
from kithnet.comparison.sketches import sketch
from kithnet.models.growth import GrowthModel
from kithnet.network import Origin, as_network


@pytest.fixture(scope="module")
def real():
    return as_network(nx.powerlaw_cluster_graph(300, 3, 0.6, seed=1))


@pytest.fixture(scope="module")
def same(real):
    return kn.compare(real, real)


@pytest.fixture(scope="module")
def model(real):
    return GrowthModel(nodes=300, edges=real.edge_count)


def shifted(comparison, *changes):
    """The real network against copies of itself, with these amounts added to their measures."""
    real = comparison.real
    values = [{name: real.values[name] + by for name, by in each.items()} for each in changes]
    return kn.Comparison(real, tuple(replace(real, values=real.values | v) for v in values))


def test_values_agree_with_networkx_and_scipy(real):
    graphs = [nx.gnm_random_graph(300, 900, seed=seed) for seed in range(3)]
    comparison = kn.compare(real, graphs[0], graphs[1:])
    clustering = [nx.average_clustering(graph) for graph in graphs]
    row = comparison["clustering"]
    assert row.real == pytest.approx(nx.average_clustering(real.to_networkx()))
    assert row.values == pytest.approx(clustering)
    assert (row.mean, row.spread) == pytest.approx(
        (np.mean(clustering), np.std(clustering, ddof=1))
    )
    assert row.matched is False
    distances = [ks_2samp(real.degrees, as_network(g).degrees).statistic for g in graphs]
    assert comparison["degree_distance"].values == pytest.approx(distances)
    assert not comparison.faithful
    assert "% too low (the limit is 10%)" in comparison.verdict


def test_clustering_gap_and_outbreak_size_by_hand():
    tailed = nx.Graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4)])  # C is 2/3 at degree 2, 1/3 at 3
    comparison = kn.compare(tailed, nx.path_graph(5))
    assert comparison["clustering_gap"].mean == pytest.approx((3 * 2 / 3 + 1 / 3) / 4)
    reached = sum(0.4 ** abs(u - v) for u in range(5) for v in range(5)) / 25
    assert comparison["outbreak_size_0.4"].mean == pytest.approx(reached, abs=0.01)


@settings(max_examples=15)
@given(networks(min_edges=1))
def test_any_network_is_faithful_to_itself(network):
    (comparison,) = kn.compare_each(network, networks=[network], figures=False)
    assert comparison.faithful
    assert "MISS" not in str(comparison)
    assert comparison.frame().height == len(CRITERIA)
    json.dumps(comparison.to_dict(), allow_nan=False)


@pytest.mark.parametrize(
    ("measure", "limit", "relative"),
    [
        ("outbreak_size_0.05", 0.02, False),
        ("outbreak_size_0.4", 0.02, False),
        ("clustering", 0.1, True),
        ("path_length", 0.05, True),
        ("largest_component_share", 0.02, False),
    ],
)
def test_each_condition_of_being_faithful(same, measure, limit, relative):
    width = limit * (same[measure].real if relative else 1)
    for sign in (1, -1):
        assert shifted(same, {measure: sign * 0.99 * width}).faithful
        assert not shifted(same, {measure: sign * 1.01 * width}).faithful


def test_errors_that_cancel_are_not_faithful(same):
    comparison = shifted(same, {"path_length": 1}, {"path_length": -1})
    assert comparison["path_length"].matched
    assert not comparison.faithful
    assert "2 of the 2 are not" in comparison.verdict


def test_a_match_is_within_five_percent_or_a_fixed_amount_near_zero(same):
    assert shifted(same, {"s_metric": 0.049 * same["s_metric"].real})["s_metric"].matched
    assert not shifted(same, {"s_metric": 0.051 * same["s_metric"].real})["s_metric"].matched
    assert shifted(same, {"assortativity": 0.019})["assortativity"].matched
    assert not shifted(same, {"assortativity": 0.021})["assortativity"].matched
    assert Limit(amount=0.0005).holds(0, 0.0004)


def test_other_sizes_are_judged_on_what_scaling_holds_fixed():
    small, large = (nx.watts_strogatz_graph(n, 4, 0) for n in (2000, 6000))
    comparison = kn.compare(small, large)
    assert comparison["path_length"].mean > 2.9 * comparison["path_length"].real
    for name in ("nodes", "path_length", "s_metric", "triangles", "modularity", "components"):
        assert comparison[name].matched is None
    for name in ("mean_degree", "clustering", "degree_distance", "outbreak_size_0.1"):
        assert comparison[name].matched
    assert comparison.verdict.startswith("Faithful at 3 times the size.")


def test_undefined_measures_give_their_reason():
    both = kn.compare(nx.cycle_graph(5), nx.cycle_graph(5))
    assert both["assortativity"].matched is None
    assert "all linked nodes have the same degree" in str(both)
    assert kn.compare(nx.cycle_graph(5), nx.path_graph(5))["assortativity"].matched is False
    assert kn.compare(nx.path_graph(5), nx.cycle_graph(5))["assortativity"].matched is False


def test_shortfalls_are_shown(karate):
    short = karate.with_origin(Origin("replica", 1, shortfalls=("3 edges <missing>",)))
    comparison = kn.compare(karate, karate, short)
    assert "Sample 2 fell short of its model: 3 edges <missing>." in str(comparison)
    assert "3 edges &lt;missing&gt;" in comparison._repr_html_()


def test_a_model_is_compared_by_its_samples_wherever_they_are_drawn(real, model):
    drawn = kn.compare(real, model, count=3, scale=2, seed=7)
    assert drawn.rows == kn.compare(real, model.samples(3, scale=2, seed=7)).rows
    with ThreadPoolExecutor(3) as pool:
        assert drawn.rows == kn.compare(real, model, count=3, scale=2, seed=7, executor=pool).rows
    assert drawn.seed == 7


def test_only_a_few_networks_are_in_memory(karate, monkeypatch):
    monkeypatch.setattr("kithnet.runtime.parallel._workers", 1)
    alive, most = [], 0

    def many():
        nonlocal most
        for _ in range(10):
            network = kn.Network.from_edges(karate.edges)
            alive.append(weakref.ref(network.indices))
            most = max(most, sum(ref() is not None for ref in alive))
            yield network

    assert len(kn.compare_each(karate, networks=many(), figures=False)[0].others) == 10
    assert most <= 3


@pytest.mark.parametrize(
    "graph",
    [nx.star_graph(5000), nx.path_graph(5000), nx.complete_graph(200), nx.empty_graph(2000)],
)
def test_a_sketch_is_a_bounded_part(graph):
    drawn = sketch(as_network(graph))
    assert not drawn.is_whole
    assert drawn.part.labels is None
    assert drawn.scattered == (len(graph) == 200)
    assert 50 < drawn.part.node_count <= 800
    assert drawn.part.edge_count <= 4800
    assert len(set(drawn.part.components)) == (1 if graph.edges else 800)


def test_bad_requests(karate, model):
    for others, options, cause in [
        ([], {}, "nothing to compare"),
        ([nx.empty_graph(3)], {}, "no edges"),
        ([karate], {"scale": 2}, "apply to models"),
        ([karate, model], {}, "compared alone"),
        ([model], {"count": 0}, "count"),
        (["other.csv"], {}, "kithnet.read"),
    ]:
        with pytest.raises(kn.ParameterError, match=cause):
            kn.compare(karate, *others, **options)


def test_command(cli, real, model, karate):
    kn.write(real, "real.csv")
    kn.write(karate, "karate.csv")
    model.save("model.json")
    done = cli("compare", "real.csv", "real.csv")
    assert "Faithful. Outbreak size is within 0.02" in done.out
    document = json.loads(cli("compare", "real.csv", "model.json", "--count", 2, "--json").out)
    assert document["measures"]["nodes"]["values"] == [300, 300]
    again = cli(
        "compare", "real.csv", "model.json", "--count", 2, "--json", "--seed", document["seed"]
    )
    assert json.loads(again.out) == document
    files = ["real.csv", "karate.csv", "real.csv", "model.json"]
    several = json.loads(cli("compare", "real.csv", *files, "--count", 1, "--json").out)
    assert [len(each["others"]) for each in several] == [1, 2, 1]
    assert math.isclose(several[2]["measures"]["nodes"]["mean"], 34)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a network or a model"),
        (["missing.csv"], "missing.csv"),
        (["real.csv", "--report", "real.csv"], "is an input"),
        (["real.csv", "--plot", "plot.gif"], "plot.gif"),
    ],
)
def test_command_refuses(cli, karate, arguments, cause):
    kn.write(karate, "real.csv")
    done = cli("compare", "real.csv", *arguments)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err.splitlines()[-1]
