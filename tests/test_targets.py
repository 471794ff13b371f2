from collections import defaultdict

import networkx as nx
import pytest
from support import needs_public_data

from benchmarks.public import catalogue
from kithnet.errors import ParameterError
from kithnet.models.targets import Reached, Targets


@pytest.fixture(scope="module")
def atlas():
    """The measures of every connected network of up to seven nodes, by size."""
    by_size = defaultdict(list)
    for graph in nx.graph_atlas_g()[3:]:
        if nx.is_connected(graph):
            leaves = sum(degree == 1 for _, degree in graph.degree) / len(graph)
            clustering = nx.average_clustering(graph)
            by_size[len(graph), graph.size()].append(
                {
                    "path_length": nx.average_shortest_path_length(graph),
                    "clustering": clustering,
                    "condensed_clustering": min(clustering / (1 - leaves), 1)
                    if leaves < 1
                    else None,
                    "leaf_share": leaves,
                }
            )
    return by_size


def test_no_small_network_is_refused_even_when_rounded(atlas):
    for (nodes, edges), networks in atlas.items():
        for measures in networks:
            rounded = {name: value and round(value, 2) for name, value in measures.items()}
            for left_out in (None, *measures):
                for values in (measures, rounded):
                    given = {name: value for name, value in values.items() if name != left_out}
                    assert Targets(nodes=nodes, edges=edges, **given).edges == edges


@pytest.mark.parametrize("name", ["path_length", "leaf_share"])
def test_the_upper_bound_is_tight(atlas, name):
    for (nodes, edges), networks in atlas.items():
        with pytest.raises(ParameterError, match=name):
            Targets(nodes=nodes, edges=edges, **{name: max(m[name] for m in networks) + 0.01})


@needs_public_data
def test_no_public_network_is_refused():
    for row in catalogue().values():
        names = ("path_length", "clustering", "leaf_share", "tail_index", "s_metric")
        given = {name: float(row[name]) for name in names if row[name]}
        assert Targets(nodes=int(row["nodes"]), edges=int(row["edges"]), **given).measures == given


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"nodes": 1}, "nodes must be"),
        ({"edges": 98}, "99 to 4,950 edges, not 98"),
        ({"edges": 4951}, "not 4,951"),
        ({"edges": 300.5}, "whole number"),
        ({"clustering": 1.5}, "clustering must be from 0 to 1, not 1.5"),
        ({"s_metric": 0}, "s_metric must be above 0"),
        ({"tail_index": float("nan")}, "tail_index must be a finite"),
        ({"path_length": 1.5}, "path_length 1.5 .* at least 1.939"),
        ({"path_length": 40}, "path_length 40 .* at most"),
        ({"leaf_share": 0.9}, "leaf_share 0.9 .* at most 0.78"),
        ({"edges": 99, "leaf_share": 0}, "at least 0.02"),
        ({"edges": 99, "clustering": 0.001}, "at most 0$"),
        ({"edges": 105, "clustering": 0.5}, "at most 0.14"),
        ({"edges": 4500, "clustering": 0.1}, "clustering 0.1 .* at least"),
        ({"edges": 4950, "tail_index": 2}, "has none"),
        ({"clustering": 0.6, "leaf_share": 0.5}, "clustering 0.6 and leaf_share 0.5 conflict"),
        ({"clustering": 0.4, "condensed_clustering": 0.3}, "conflict"),
        ({"clustering": 0.05, "condensed_clustering": 0.9}, "leaf_share is from 0 to 0.78"),
        ({"clustering": 0.2, "condensed_clustering": 0.5, "leaf_share": 0.2}, "conflict"),
        ({"edges": 105, "condensed_clustering": 0.9, "leaf_share": 0.1}, "conflict"),
    ],
)
def test_a_contradiction_is_named(given, message):
    with pytest.raises(ParameterError, match=message):
        Targets(**{"nodes": 100, "edges": 300} | given)


def test_a_target_is_met_within_five_percent():
    assert [Reached("s_metric", 0.5, value).met for value in (0.475, 0.526, None)] == [1, 0, 0]
