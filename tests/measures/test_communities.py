import math
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import networks

import kithnet as kn
from kithnet.network import as_network

GRAPHS = {
    "planted": lambda: nx.planted_partition_graph(12, 40, 0.25, 0.02, seed=1),
    "clustered": lambda: nx.powerlaw_cluster_graph(1500, 3, 0.6, seed=1),
    "tree": lambda: nx.random_labeled_tree(9000, seed=1),
    "grid": lambda: nx.grid_2d_graph(30, 30),
}


@given(networks(min_edges=1))
def test_communities_are_connected_and_have_the_stated_modularity(network):
    graph, community = network.to_networkx(), kn.find_communities(network)
    members = [np.flatnonzero(community == c).tolist() for c in range(community.max() + 1)]
    assert all(nx.is_connected(graph.subgraph(nodes)) for nodes in members)
    expected = nx.community.modularity(graph, members)
    assert kn.modularity(network) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("resolution", [1, 3])
@pytest.mark.parametrize("name", GRAPHS)
def test_it_is_as_good_as_igraph(name, resolution):
    network = as_network(GRAPHS[name]())
    graph = network.to_igraph()
    random.seed(0)
    ours, theirs = [], []
    for seed in range(4):
        ours.append(kn.find_communities(network, resolution=resolution, seed=seed).tolist())
        found = graph.community_leiden("modularity", resolution=resolution, n_iterations=3)
        theirs.append(found.membership)
    ours, theirs = (
        np.mean([graph.modularity(each, resolution=resolution) for each in partitions])
        for partitions in (ours, theirs)
    )
    assert ours == pytest.approx(theirs, abs=0.005)


def test_short_calls_give_the_same_communities(monkeypatch):
    network = as_network(GRAPHS["clustered"]())
    expected = kn.find_communities(network).tolist()
    monkeypatch.setattr("kithnet.measures.levels.ARCS_A_CALL", 100)
    assert kn.find_communities(network).tolist() == expected


def test_known_partitions(karate):
    assert kn.modularity(karate) == pytest.approx(0.4198, abs=5e-5)
    community = kn.find_communities(nx.ring_of_cliques(8, 6))
    assert community.tolist() == np.repeat(np.arange(8), 6).tolist()
    assert kn.find_communities(karate, resolution=0).max() == 0
    assert kn.find_communities(nx.empty_graph(3)).tolist() == [0, 1, 2]
    assert math.isnan(kn.modularity(nx.empty_graph(3)))


def test_the_seed_decides_and_passes_only_improve():
    network = as_network(GRAPHS["clustered"]())
    first, again, other = (kn.find_communities(network, seed=seed).tolist() for seed in (1, 1, 2))
    assert first == again != other
    graph = network.to_igraph()
    scores = [graph.modularity(kn.find_communities(network, passes=p).tolist()) for p in (1, 2, 5)]
    assert scores[0] < scores[1] <= scores[2]


@pytest.mark.parametrize("option", [{"resolution": -1}, {"passes": 0}, {"seed": -1}])
def test_bad_options_are_named(karate, option):
    with pytest.raises(kn.ParameterError, match=next(iter(option))):
        kn.find_communities(karate, **option)
