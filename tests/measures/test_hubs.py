import math
from collections import defaultdict

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.optimize import linprog
from support import networks

import kithnet as kn
from kithnet.measures import hubs
from kithnet.measures.degrees import degree_products
from kithnet.network import as_network


def whole_program(network):
    """The same linear program with every pair of degrees in it."""
    degrees, sizes = np.unique(network.degrees[network.degrees > 0], return_counts=True)
    low, high = np.triu_indices(len(degrees))
    room = np.where(low == high, sizes[low] * (sizes[low] - 1) // 2, sizes[low] * sizes[high])
    classes = np.arange(len(degrees))[:, None]
    cuts = len(degrees) - 1 if nx.is_connected(network.to_networkx()) else 0
    best = linprog(
        -degrees[low] * degrees[high],
        A_ub=-1.0 * (low <= classes[:cuts]),
        b_ub=-np.cumsum(sizes)[:cuts],
        A_eq=1.0 * (low == classes) + (high == classes),
        b_eq=sizes * degrees,
        bounds=np.column_stack((0 * room, room)),
    )
    return math.floor(1e-6 - best.fun)


@given(networks(min_edges=1))
def test_small_networks_agree_with_the_whole_program(network):
    for part in (network, network.largest_component()):
        assert degree_products(part) <= kn.s_max(part) == whole_program(part)


@pytest.mark.parametrize("links", [1, 2, 20])
def test_larger_networks_agree_when_the_solver_is_paused_often(links, monkeypatch):
    monkeypatch.setattr(hubs, "_PIVOTS_A_CALL", 10)
    network = as_network(nx.dual_barabasi_albert_graph(800, 1, links, 0.5, seed=1))
    assert kn.s_max(network) == whole_program(network)


def test_no_network_of_up_to_six_nodes_passes_its_bound():
    alike = defaultdict(list)
    for graph in nx.graph_atlas_g()[2:209]:
        if nx.is_connected(graph):
            alike[tuple(sorted(degree for _, degree in graph.degree))].append(graph)
    for graphs in alike.values():
        assert max(map(nx.s_metric, graphs)) <= kn.s_max(graphs[0])


def test_known_values(karate):
    assert (degree_products(karate), kn.s_max(karate)) == (3640, 4678)
    star = as_network(nx.star_graph(50_000))
    assert (degree_products(star), kn.s_metric(star)) == (2_500_000_000, 1)
    assert kn.s_metric(nx.cycle_graph(5)) == kn.s_metric(nx.path_graph(9)) == 1
    assert math.isnan(kn.s_metric(nx.empty_graph(2)))
