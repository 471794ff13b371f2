import json

import networkx as nx
import pytest

import kithnet as kn
from kithnet.measures import PAPER_MEASURES
from kithnet.models import design, fit, load


@pytest.mark.parametrize(("friend", "hub"), [(0.15, 0.2), (0.5, 0.7)])
def test_fitting_recovers_the_settings_of_a_grown_network(friend, hub):
    grown = kn.grow(5000, mean_degree=5, friend=friend, hub=hub, seed=7)
    model = fit(grown, model="growth", seed=1)
    assert model.friend == pytest.approx(friend, abs=0.03)
    assert model.hub == pytest.approx(hub, abs=0.1)
    assert [each.measure for each in model.reached] == list(PAPER_MEASURES)


def test_a_measure_out_of_reach_is_told_and_does_not_spoil_the_others():
    targets = {"path_length": 3.692, "clustering": 0.117, "leaf_share": 0.6}
    model = design(835, edges=2223, **targets, model="growth", seed=1)
    met = {each.measure: each.met for each in model.reached}
    assert met == {"path_length": True, "clustering": True, "leaf_share": False}
    assert model.reached[-1].value == pytest.approx(kn.leaf_share(model.sample(seed=1)), abs=0.05)


def test_the_fit_does_not_depend_on_the_workers(monkeypatch):
    models = []
    for workers in (1, 3):
        monkeypatch.setattr("kithnet.runtime.parallel._workers", workers)
        models.append(design(100, edges=300, clustering=0.3, model="growth", seed=5))
    assert models[0] == models[1]


@pytest.mark.parametrize(
    "graph", [nx.path_graph(2), nx.star_graph(9), nx.cycle_graph(5), nx.complete_graph(4)]
)
def test_degenerate_networks_fit_and_sample(graph):
    sample = fit(graph, model="growth", seed=1).sample(seed=1)
    assert (sample.node_count, sample.edge_count) == (len(graph), graph.size())


def test_a_network_with_too_few_edges_to_connect_is_refused():
    with pytest.raises(kn.ParameterError, match="largest component"):
        fit(nx.Graph([(0, 1), (2, 3)]), model="growth")


def test_without_targets_a_design_keeps_the_papers_settings():
    model = design(100, edges=300, model="growth", seed=1)
    assert (model.friend, model.hub, model.reached) == (0.15, 0.2, ())


def test_other_sizes_keep_the_mean_degree_or_say_that_they_cannot():
    model = kn.GrowthModel(nodes=100, edges=400, friend=0.3, founders=50)
    large, small = model.sample(scale=10, seed=1), model.sample(nodes=5, seed=1)
    assert large == kn.grow(1000, edges=4000, friend=0.3, founders=50, seed=1)
    assert (large.origin.shortfalls, small.edge_count) == ((), 10)
    assert "mean degree is 4" in small.origin.shortfalls[0]


def test_a_saved_model_comes_back_and_a_damaged_one_is_refused(tmp_path):
    model, path = design(60, edges=150, clustering=0.3, model="growth"), tmp_path / "model.json"
    model.save(path)
    assert load(path) == model
    path.write_text(json.dumps(json.loads(path.read_text()) | {"hub": 7}))
    with pytest.raises(kn.InputError, match="hub must be from 0 to 1, not 7"):
        load(path)
