"""The kernels' running accounts, against networkx."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import networks

import kithnet as kn
from kithnet.models.replica import energy
from kithnet.models.replica.blueprint import plan_large
from kithnet.models.replica.landmarks import Landmarks
from kithnet.models.replica.ranking import rank_nodes
from kithnet.models.replica.springs import Springs
from kithnet.models.replica.start import first_wiring
from kithnet.models.replica.swaps import try_swaps
from kithnet.runtime.streams import stream


def graph_of(wiring):
    graph = nx.empty_graph(len(wiring.nodes))
    graph.add_edges_from(wiring.edges.tolist())
    return graph


def ties_of(wiring):
    ends = np.sort(wiring.nodes["community"][wiring.edges], axis=1)
    return sorted(map(tuple, ends.tolist()))


def blueprint_of(network, rng):
    return plan_large(kn.fit(network, seed=1).profiles[0], network.node_count, rng)


@given(networks(min_edges=1), st.integers(0, 99))
def test_the_first_wiring_is_simple_and_connected(network, seed):
    rng = stream(seed)
    wiring, nodes = first_wiring(blueprint_of(network.largest_component(), rng), rng)
    graph = graph_of(wiring)
    assert [degree for _, degree in graph.degree] == nodes.degree.tolist()
    assert sorted(nodes.degree) == sorted(network.largest_component().degrees)
    assert nx.is_connected(graph)


@pytest.mark.parametrize("nodes", [200, 3000], ids=["all with bits", "most without"])
@pytest.mark.parametrize("loose", [0, 50])
def test_swaps_keep_true_accounts(nodes, loose):
    rng = stream(1)
    blueprint = blueprint_of(kn.grow(nodes, mean_degree=6, friend=0.6, seed=1), rng)
    wiring, _ = first_wiring(blueprint, rng)
    springs = Springs(wiring, blueprint, np.zeros((nodes, 4), np.uint64))
    springs.count_triangles()
    ledger, ties, made = springs.ledger, ties_of(wiring), 0
    for turn in range(5):
        springs.tighten(turn)
        rank_nodes(wiring, turn, np.empty(nodes, np.uint32))
        pivots = rng.permutation(wiring.owners)
        made += try_swaps(wiring, ledger, pivots, True, loose, rng.bit_generator.random_raw(1))
    assert made > nodes

    graph, (community, degree, _, core, stratum) = graph_of(wiring), blueprint.nodes
    assert nx.is_connected(graph)
    assert [d for _, d in graph.degree] == degree.tolist()
    assert ties_of(wiring) == ties
    assert (wiring.owners[wiring.twins] == wiring.neighbors).all()
    gaps = springs.gaps()
    assert gaps[energy.CLUSTERING].value == pytest.approx(nx.average_clustering(graph), rel=1e-5)
    assert gaps[energy.TRIANGLES].value == pytest.approx(nx.transitivity(graph))
    assert gaps[energy.PRODUCTS].value == pytest.approx(nx.degree_assortativity_coefficient(graph))
    triangles, totals = list(nx.triangles(graph).values()), blueprint.totals
    counted = ledger.strata["excess"] + totals.stratum_triangles
    assert counted == pytest.approx(np.bincount(stratum, triangles))
    counted = ledger.communities["excess"] + totals.community_triangles
    assert counted == pytest.approx(np.bincount(community, triangles))
    mixing = np.zeros_like(totals.stratum_edges)
    np.add.at(mixing, tuple(np.sort(stratum[wiring.edges], axis=1).T), 1)
    assert ledger.mixing["excess"] + totals.stratum_edges == pytest.approx(mixing)
    support = [sum(core[v] >= core[u] for v in graph[u]) for u in graph]
    assert wiring.nodes["support"].tolist() == support


def landmarks_of(network):
    return Landmarks(network.indptr.copy(), network.indices.astype(np.uint32))


@given(networks(max_nodes=60, min_edges=1))
def test_landmarks_are_exact_when_every_node_is_one(network):
    network = network.largest_component()
    estimate = landmarks_of(network).survey(np.arange(len(network)), stream(1))
    assert estimate == pytest.approx(nx.average_shortest_path_length(network.to_networkx()))


def test_landmarks_estimate_the_path_length_within_two_percent():
    network = kn.grow(3000, mean_degree=4, seed=1)
    estimates = [landmarks_of(network).survey(np.arange(3000), stream(s)) for s in range(10)]
    assert estimates == pytest.approx([kn.path_length(network, exact=True)] * 10, rel=0.02)


def test_positions_differ_in_as_many_planes_as_steps():
    path = kn.Network.from_edges([(u, u + 1) for u in range(20)])
    landmarks = landmarks_of(path)
    assert landmarks.search(np.array([0])) == (sum(range(21)), 0)
    positions = landmarks.positions
    for steps in range(1, 5):
        assert ((positions[steps:] ^ positions[:-steps]).sum(axis=1) == steps).all()
