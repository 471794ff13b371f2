"""The leading eigenvalue and outbreak sizes."""

import math
from itertools import compress, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import networks

import kithnet as kn


@given(networks())
def test_the_eigenvalue_agrees_with_a_dense_solver(network):
    expected = np.linalg.eigvalsh(network.to_scipy().toarray())[-1]
    assert kn.leading_eigenvalue(network) == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (nx.path_graph(2000), 2 * math.cos(math.pi / 2001)),
        (nx.grid_2d_graph(90, 90), 4 * math.cos(math.pi / 91)),
        (nx.star_graph(900), 30),
        (nx.disjoint_union(nx.cycle_graph(20_000), nx.star_graph(5)), math.sqrt(5)),
        (nx.disjoint_union(nx.star_graph(9000), nx.complete_graph(97)), 96),
    ],
    ids=["path", "grid", "star", "small star beside a ring", "clique beside a star"],
)
def test_eigenvalues_with_a_small_gap_or_a_hidden_vector(graph, expected):
    assert kn.leading_eigenvalue(graph) == pytest.approx(expected, rel=5e-5)


def exact_outbreak(graph, chance):
    total = 0
    for kept in product((0, 1), repeat=len(graph.edges)):
        open_graph = nx.create_empty_copy(graph)
        open_graph.add_edges_from(compress(graph.edges, kept))
        pairs = sum(len(part) ** 2 for part in nx.connected_components(open_graph))
        total += chance ** sum(kept) * (1 - chance) ** (len(kept) - sum(kept)) * pairs
    return total / len(graph) ** 2


def test_outbreaks_agree_with_every_outcome_counted():
    graph = nx.disjoint_union(nx.barbell_graph(3, 1), nx.path_graph(2))
    chances = [0.6, 0.1, 1, 0.3, 0, 0.3]
    expected = [exact_outbreak(graph, chance) for chance in chances]
    assert kn.outbreak_sizes(graph, chances) == pytest.approx(expected, abs=0.008)


def test_outbreaks_on_a_large_random_network_follow_the_theory():
    ends = np.random.default_rng(1).integers(100_000, size=(200_000, 2))
    below, above = kn.outbreak_sizes(kn.Network.from_edges(ends), [0.1, 0.5])
    assert below < 1e-4
    assert above == pytest.approx(0.7968**2, abs=0.006)


def test_a_sweep_that_takes_several_calls_adds_every_edge_once():
    path = kn.Network.from_edges(np.arange(2_100_000)[:, None] + [0, 1])
    assert kn.outbreak_sizes(path, [0, 1]).tolist() == [1 / len(path), 1]


def test_outbreaks_repeat_by_seed_and_check_their_chances(karate):
    first, again, other = (kn.outbreak_sizes(karate, [0.2], seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    assert kn.outbreak_sizes(nx.empty_graph(4), [0.5]).tolist() == [0.25]
    with pytest.raises(kn.ParameterError, match=r"transmissibility .* not 1\.5"):
        kn.outbreak_sizes(karate, [1.5])
