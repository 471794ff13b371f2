"""Building a network's rows, and the methods that walk them."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import networks

from kithnet import Network, ParameterError, rows


def naive_arcs(pairs):
    return sorted({arc for u, v in pairs if u != v for arc in ((u, v), (v, u))})


def arcs(network):
    sources = np.repeat(np.arange(network.node_count), network.degrees)
    return list(zip(sources.tolist(), network.indices.tolist(), strict=True))


@given(st.data(), st.sampled_from([1, 2, 3, 17, 2**16, 2**16 + 1, 2**17, 300_000]))
def test_rows_are_sorted_and_free_of_loops_and_repeats(data, nodes):
    some = data.draw(st.lists(st.just(nodes - 1) | st.integers(0, nodes - 1), min_size=1))
    pairs = data.draw(st.lists(st.tuples(st.sampled_from(some), st.sampled_from(some))))
    network = Network.from_edges(pairs, nodes=nodes)
    assert (network.node_count, arcs(network)) == (nodes, naive_arcs(pairs))
    assert network.edges.tolist() == [[u, v] for u, v in naive_arcs(pairs) if u < v]


def test_many_buckets_and_chunks_give_the_same_rows(monkeypatch):
    monkeypatch.setattr(rows, "_BATCH", 777)
    pairs = np.random.default_rng(1).integers(2**19 + 5, size=(20_000, 2))
    assert arcs(Network.from_edges(pairs)) == naive_arcs(pairs.tolist())


@pytest.mark.parametrize("kind", [np.int32, np.uint8, np.int64, np.uint64, ">i4"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_any_integer_array_is_taken_and_left_as_it_was(kind, order):
    pairs = np.array([[3, 1], [0, 2], [1, 3]], kind, order=order)
    network = Network.from_edges(pairs)
    assert (network.edges.tolist(), network.indices.dtype) == ([[0, 2], [1, 3]], np.int32)
    assert (pairs.tolist(), pairs.flags.writeable) == ([[3, 1], [0, 2], [1, 3]], True)


@pytest.mark.parametrize(
    ("pairs", "options", "message"),
    [
        ([(0, -1)], {}, "not -1"),
        ([(0, 1.5)], {}, "whole numbers"),
        ([("a", "b")], {}, "whole numbers"),
        ([(0, 1, 2)], {}, r"\(m, 2\)"),
        ([(0, 1), (2,)], {}, "pairs"),
        ([(0, 2**31)], {}, "nodes must be"),
        ([(0, 5)], {"nodes": 3}, "not 3"),
        ([(0, 1)], {"nodes": 3, "labels": "ab"}, "2 labels for 3 nodes"),
    ],
)
def test_bad_edges_are_refused(pairs, options, message):
    with pytest.raises(ParameterError, match=message):
        Network.from_edges(pairs, **options)


def test_a_network_cannot_be_changed(karate):
    for name in ("indptr", "indices", "degrees", "edges", "components"):
        with pytest.raises(ValueError, match="read-only"):
            getattr(karate, name)[0] = 1


@given(networks(max_nodes=60))
def test_components_are_numbered_in_order_of_their_first_nodes(network):
    expected = sorted(map(sorted, nx.connected_components(network.to_networkx())))
    found = [np.flatnonzero(network.components == c).tolist() for c in range(len(expected))]
    assert found == expected
    assert network.largest_component().node_count == max(map(len, expected))


@given(networks(), st.randoms())
def test_a_subnetwork_keeps_labels_and_the_edges_among_its_nodes(network, random):
    named = Network.from_edges(network.edges, labels=[f"n{n}" for n in range(len(network))])
    keep = np.array([random.random() < 0.6 for _ in range(len(named))])
    part, expected = named.subnetwork(keep), named.to_networkx().subgraph(named.labels[keep])
    assert nx.utils.graphs_equal(part.to_networkx(), expected)
    assert part == Network.from_edges(part.edges, labels=named.labels[keep])


def test_a_subnetwork_needs_a_flag_for_each_node(karate):
    with pytest.raises(ParameterError, match="34 booleans"):
        karate.subnetwork(np.arange(34))
