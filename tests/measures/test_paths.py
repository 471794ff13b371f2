import math
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import networks

import kithnet as kn
from kithnet.measures import search
from kithnet.measures.paths import estimate_path_length
from kithnet.network import as_network


def social(nodes, seed=1):
    return nx.dual_barabasi_albert_graph(nodes, 1, 3, 0.4, seed=seed)


SHAPES = {
    "social": lambda: social(2500),
    "grid": lambda: nx.grid_2d_graph(40, 45),
    "cycle": lambda: nx.cycle_graph(1300),
    "tree": lambda: nx.random_labeled_tree(1500, seed=1),
    "dense": lambda: nx.gnp_random_graph(600, 0.2, seed=1),
    "lollipop": lambda: nx.lollipop_graph(40, 700),
    "mixed": lambda: nx.disjoint_union_all(
        [nx.empty_graph(3), nx.ladder_graph(300), social(1200), *[nx.cycle_graph(5)] * 50]
    ),
}


def pairs_by_distance(network):
    bins = network.to_igraph().path_length_hist(directed=False).bins()
    return {int(low): count for low, _, count in bins}


def assert_exact(network, counts):
    pairs = sum(counts.values())
    mean = sum(distance * count for distance, count in counts.items()) / pairs
    assert estimate_path_length(network, exact=True) == (pytest.approx(mean, rel=1e-12), 0)
    found = dict(zip(*kn.distance_distribution(network, exact=True), strict=True))
    assert found == pytest.approx({distance: count / pairs for distance, count in counts.items()})


@given(networks(min_edges=1))
def test_small_networks_agree_with_networkx(network):
    rows = nx.all_pairs_shortest_path_length(network.to_networkx())
    assert_exact(network, Counter(d for _, row in rows for d in row.values() if d))


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_agree_with_igraph_when_searches_are_paused_often(shape, monkeypatch):
    monkeypatch.setattr(search, "_WORK_A_CALL", 5000)
    network = as_network(SHAPES[shape]())
    assert_exact(network, pairs_by_distance(network))


def test_only_pairs_that_reach_each_other_count():
    assert kn.path_length(kn.Network.from_edges([(0, 1), (1, 2), (3, 4)])) == 1.25
    assert math.isnan(kn.path_length(nx.empty_graph(3)))
    assert len(kn.distance_distribution(nx.empty_graph(3)).x) == 0


def test_a_long_path_is_exact_without_any_search():
    nodes = np.arange(300_000)
    path = kn.Network.from_edges(np.column_stack((nodes[:-1], nodes[1:])))
    assert estimate_path_length(path) == (pytest.approx(300_001 / 3, rel=1e-12), 0)


@pytest.mark.parametrize(
    "graph",
    [social(4000), nx.disjoint_union(social(2500), social(3000)), nx.grid_2d_graph(40, 45)],
    ids=["social", "two components", "grid"],
)
def test_a_sampled_mean_is_unbiased_and_knows_its_error(graph):
    network = as_network(graph)
    exact = kn.path_length(network, exact=True)
    values, errors = np.array(
        [estimate_path_length(network, exact=False, seed=seed) for seed in range(100)]
    ).T
    assert abs(values.mean() - exact) < 3.5 * values.std() / 10
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(values.std(), rel=0.3)
    assert values.std() < 0.02 * exact


def test_a_sampled_distribution_is_near_the_exact_one():
    network = as_network(nx.disjoint_union(social(4000), nx.complete_graph(900)))
    sampled, exact = (kn.distance_distribution(network, exact=flag) for flag in (False, True))
    assert not np.array_equal(sampled.y, exact.y)
    assert sampled.y[:6] == pytest.approx(exact.y[:6], abs=0.015)


def test_large_networks_are_sampled_unless_told_otherwise():
    ring = as_network(nx.cycle_graph(20_001))
    value, error = estimate_path_length(ring)
    assert 0 < error < 200
    assert value == pytest.approx(20_002 / 4, abs=4 * error)
