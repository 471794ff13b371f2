from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from networkx.algorithms.threshold import threshold_graph
from support import needs_public_data, networks

import kithnet as kn
from benchmarks.fidelity import errors_of, is_faithful
from benchmarks.public import catalogue, public_network
from kithnet.network import as_network

SHAPES = {
    "edge": nx.path_graph(2),
    "path": nx.path_graph(300),
    "cycle": nx.cycle_graph(100),
    "star": nx.star_graph(400),
    "tree": nx.random_labeled_tree(500, seed=1),
    "clique": nx.complete_graph(30),
    "regular": nx.random_regular_graph(4, 200, seed=1),
    "bipartite": nx.complete_bipartite_graph(6, 40),
    "grid": nx.grid_2d_graph(15, 15),
    "dense": nx.gnp_random_graph(80, 0.9, seed=1),
    "barbell": nx.barbell_graph(12, 5),
    "windmill": nx.windmill_graph(20, 4),
}


def component_sizes(network):
    return sorted(np.bincount(network.components).tolist())


@pytest.fixture(scope="module")
def clustered():
    return kn.grow(1500, mean_degree=7, friend=0.6, seed=1)


@pytest.fixture(scope="module")
def model(clustered):
    return kn.fit(clustered, seed=1)


@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_is_sampled_with_its_degrees_and_in_one_piece(shape):
    source = as_network(SHAPES[shape])
    model = kn.fit(source, seed=1)
    sample = model.sample(seed=1)
    assert sorted(sample.degrees) == sorted(source.degrees)
    assert not sample.components.any()
    for nodes in (2, 3, max(len(source) // 3, 2), round(2.5 * len(source))):
        resized = model.sample(nodes=nodes, seed=1)
        assert (len(resized), resized.components.max()) == (nodes, 0)


@pytest.mark.parametrize("seed", range(12))
def test_degrees_that_leave_little_choice_are_kept(seed):
    steps = np.random.default_rng(seed).choice(["d", "i"], 50).tolist()
    nested = threshold_graph([*steps, "d"])
    for graph in (nested, nx.bipartite.random_graph(3, 80, 0.7, seed=seed)):
        source = as_network(graph)
        sample = kn.fit(source, seed=seed).sample(seed=seed)
        assert sorted(sample.degrees) == sorted(source.degrees)
        assert component_sizes(sample) == component_sizes(source)


@pytest.mark.parametrize("sides", [(2, 50), (2, 3000), (3, 1000), (5, 500)], ids=str)
def test_hubs_that_share_everybody_are_not_linked(sides):
    source = as_network(nx.complete_bipartite_graph(*sides))
    sample = kn.fit(source, seed=1).sample(seed=1)
    assert sorted(sample.degrees) == sorted(source.degrees)
    assert (kn.clustering(sample), sample.origin.shortfalls) == (0, ())


@given(networks(min_edges=1), st.integers(0, 99))
def test_samples_keep_degrees_and_components(network, seed):
    sample = kn.fit(network, seed=seed).sample(seed=seed)
    assert sorted(sample.degrees) == sorted(network.degrees)
    assert component_sizes(sample) == component_sizes(network)


@given(networks(min_edges=1), st.integers(2, 70))
def test_any_size_is_met_exactly(network, nodes):
    assert len(kn.fit(network, seed=1).sample(nodes=nodes, seed=1)) == nodes
    whole = kn.fit(network.largest_component(), seed=1).sample(nodes=nodes, seed=1)
    assert component_sizes(whole) == [nodes]


def test_large_components_grow_and_small_ones_multiply():
    parts = [nx.powerlaw_cluster_graph(size, 2, 0.5, seed=1) for size in (400, 150, 12)]
    source = as_network(nx.disjoint_union_all([*parts, nx.path_graph(2), nx.empty_graph(3)]))
    sample = kn.fit(source, seed=1).sample(scale=2, seed=1)
    assert component_sizes(sample) == [1] * 6 + [2, 2, 12, 12, 300, 800]


def test_a_seed_decides_the_sample_whatever_the_workers(model):
    alone = [model.sample(seed=sample.seed) for sample in model.samples(3, seed=5)]
    with ThreadPoolExecutor(3) as pool:
        assert list(model.samples(3, seed=5, executor=pool)) == alone
    unseeded = model.sample()
    assert model.sample(seed=unseeded.seed) == unseeded


def test_samples_are_neither_each_other_nor_the_source_renumbered(clustered, model):
    shapes = [clustered, model.sample(seed=1), model.sample(seed=2)]
    assert len({tuple(sorted(kn.node_triangles(each))) for each in shapes}) == 3
    assert abs(np.corrcoef(shapes[1].degrees, np.arange(1500))[0, 1]) < 0.1


@pytest.mark.parametrize(
    "graph",
    [
        nx.relaxed_caveman_graph(40, 8, 0.15, seed=1),
        nx.expected_degree_graph([60 / rank**0.5 for rank in range(1, 800)], seed=1),
        nx.bipartite.random_graph(300, 400, 0.008, seed=1),
        nx.bipartite.projected_graph(
            nx.bipartite.random_graph(900, 500, 0.004, seed=1), range(900)
        ),
        nx.planted_partition_graph(9, 36, 0.75, 0.05, seed=1),
    ],
    ids=["caves", "hubs", "no triangles", "co-authors", "dense"],
)
def test_replicas_of_made_up_networks_are_faithful(graph):
    source = as_network(graph).largest_component()
    errors = errors_of(source, kn.fit(source, seed=1).sample(seed=1))
    assert is_faithful(errors), errors
    assert np.mean(list(errors.values())) <= 0.03


def test_a_network_with_no_slack_in_its_cores_is_faithful_and_one_core_too_deep_at_most():
    source = as_network(nx.barabasi_albert_graph(800, 3, seed=1))
    sample = kn.fit(source, seed=1).sample(seed=1)
    assert is_faithful(errors_of(source, sample))
    assert kn.degeneracy(sample) in (3, 4)


@needs_public_data
@pytest.mark.parametrize("name", catalogue(scored=True))
def test_replicas_of_public_networks_are_faithful_and_compact(name, tmp_path):
    source = public_network(name)
    model = kn.fit(source, seed=1)
    errors = errors_of(source, model.sample(seed=1))
    assert is_faithful(errors), errors
    assert np.mean(list(errors.values())) <= 0.015
    if source.edge_count >= 20_000:
        model.save(tmp_path / "model.json")
        kn.write(kn.Network.from_edges(source.edges), tmp_path / "edges.csv")
        sizes = [(tmp_path / file).stat().st_size for file in ("model.json", "edges.csv")]
        assert sizes[0] < sizes[1] / 3


@pytest.mark.parametrize("scale", [0.6, 1.5, 10])
def test_scaling_holds_the_local_structure(clustered, model, scale):
    sample = model.sample(scale=scale, seed=1)
    assert component_sizes(sample) == [round(1500 * scale)]
    assert sample.mean_degree == pytest.approx(clustered.mean_degree, rel=0.01)
    assert kn.clustering(sample) == pytest.approx(kn.clustering(clustered), rel=0.05)
    assert kn.leaf_share(sample) == pytest.approx(kn.leaf_share(clustered), abs=0.02)
    assert kn.assortativity(sample) == pytest.approx(kn.assortativity(clustered), abs=0.02)
    chances = [0.05, 0.1, 0.2, 0.4]
    expected = kn.outbreak_sizes(clustered, chances)
    assert kn.outbreak_sizes(sample, chances) == pytest.approx(expected, abs=0.02)


def test_ten_times_the_size_is_not_ten_loosely_tied_copies(clustered, model):
    sample = model.sample(scale=10, seed=1)
    assert kn.path_length(sample) < 1.5 * kn.path_length(clustered)
    assert kn.modularity(sample) < 0.8  # ten copies would have nearly 0.9


def test_a_sample_that_falls_short_says_so(model):
    assert model.sample(seed=1).origin.shortfalls == ()
    spatial = kn.fit(nx.random_geometric_graph(300, 0.2, seed=1), seed=1).sample(seed=1)
    assert any("path length" in line for line in spatial.origin.shortfalls)
    crowded = kn.fit(nx.complete_bipartite_graph(20, 20), seed=1).sample(nodes=10, seed=1)
    assert any("edges where" in line for line in crowded.origin.shortfalls)
    assert any("clustering is 1" in line for line in crowded.origin.shortfalls)


def test_a_shortfall_names_the_component_that_its_numbers_are_of():
    source = nx.disjoint_union_all([nx.grid_2d_graph(15, 15)] * 2)
    shortfalls = kn.fit(source, seed=1).sample(seed=1).origin.shortfalls
    parts = [line.split(", ")[-1] for line in shortfalls if "path length" in line]
    assert parts == ["in the largest component", "in large component 2"]


@pytest.mark.parametrize(
    ("size", "cause"),
    [
        ({"scale": 0}, "scale must be above 0"),
        ({"scale": 1e-6}, "gives 0 nodes"),
        ({"nodes": 1}, "nodes must be from 2"),
        ({"nodes": 2e9}, "GB of memory"),
        ({"nodes": 10, "scale": 2}, "not both"),
    ],
)
def test_impossible_sizes_are_named(model, size, cause):
    with pytest.raises(kn.ParameterError, match=cause):
        model.sample(**size)
