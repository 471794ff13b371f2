"""To and from networkx, igraph and SciPy."""

import igraph
import networkx as nx
import pytest
import scipy.sparse
from hypothesis import given
from support import networks

import kithnet as kn
from kithnet.network import Network, as_network


@given(networks())
def test_round_trips_keep_edges_and_isolated_nodes(network):
    for graph in (network.to_networkx(), network.to_igraph(), network.to_scipy()):
        back = as_network(graph)
        assert back.node_count == network.node_count
        assert back.edges.tolist() == network.edges.tolist()


def test_labels_are_kept_where_the_other_side_has_them():
    labels = ["007", 7, (1, 2), "alone"]
    network = Network.from_edges([(0, 1), (1, 2)], labels=labels)
    assert list(network.to_networkx().edges) == [("007", 7), (7, (1, 2))]
    assert network.to_igraph().vs["name"] == labels
    for graph in (network.to_networkx(), network.to_igraph()):
        assert as_network(graph).labels.tolist() == labels
    assert as_network(network.to_scipy()).labels is None


def test_direction_repeats_loops_and_stored_zeros_are_dropped():
    pairs = [(0, 1), (1, 0), (0, 1), (2, 2), (2, 1)]
    rows, columns = zip(*pairs, (0, 2), strict=True)
    matrix = scipy.sparse.coo_array(([1, 1, 1, 1, 1, 0], (rows, columns)))
    for graph in (nx.MultiDiGraph(pairs), igraph.Graph(pairs, directed=True), matrix):
        assert as_network(graph).edges.tolist() == [[0, 1], [1, 2]]


@pytest.mark.parametrize("thing", ["edges.csv", scipy.sparse.csr_array((2, 3))])
def test_other_things_are_refused(thing):
    with pytest.raises(kn.ParameterError):
        as_network(thing)
