import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import networks

import kithnet as kn
from kithnet.measures import triangles
from kithnet.network import as_network


@given(networks())
def test_small_networks_agree_with_networkx(network):
    graph = network.to_networkx()
    for count in (triangles._by_lists, triangles._by_matrix):
        assert count(network).tolist() == list(nx.triangles(graph).values())
    assert kn.coreness(network).tolist() == list(nx.core_number(graph).values())
    assert kn.clustering(network) == pytest.approx(nx.average_clustering(graph))
    local = np.array(list(nx.clustering(graph).values()))
    if network.degrees.max() > 1:
        assert kn.transitivity(network) == pytest.approx(nx.transitivity(graph))
        assert kn.condensed_clustering(network) == pytest.approx(local[network.degrees > 1].mean())
    else:
        assert math.isnan(kn.transitivity(network))
        assert math.isnan(kn.condensed_clustering(network))
    expected = {k: local[network.degrees == k].mean() for k in set(network.degrees) if k > 1}
    assert dict(zip(*kn.clustering_by_degree(network), strict=True)) == pytest.approx(expected)


@pytest.mark.parametrize(("nodes", "pairs"), [(20_000, 200_000), (1100, 330_000)])
def test_networks_that_span_threads_agree_with_igraph(nodes, pairs):
    ends = (nodes * np.random.default_rng(1).random((pairs, 2)) ** 1.5).astype(int)
    network = kn.Network.from_edges(ends)
    graph, degrees = network.to_igraph(), network.degrees
    local = np.array(graph.transitivity_local_undirected(mode="zero"))
    assert kn.node_triangles(network) == pytest.approx(local * degrees * (degrees - 1) / 2)
    assert kn.coreness(network).tolist() == graph.coreness()


def test_a_triangle_with_a_tail():
    network = kn.Network.from_edges([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4)])
    assert kn.clustering(network) == pytest.approx(7 / 15)
    assert kn.condensed_clustering(network) == pytest.approx(7 / 12)
    assert kn.degeneracy(network) == 2


def test_hubs_beyond_the_range_of_ranks():
    leaves = np.arange(2, 70_002)
    book = [(0, 1), *(np.column_stack((np.full_like(leaves, hub), leaves)) for hub in (0, 1))]
    counts = kn.node_triangles(kn.Network.from_edges(np.vstack(book)))
    assert counts[:3].tolist() == [70_000, 70_000, 1]
    assert kn.clustering(as_network(nx.complete_graph(70))) == 1
