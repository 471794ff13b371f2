import json
import math
from collections import Counter

import numpy as np
import pytest
from growth.naive import exact_distribution, naive_grow
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import kithnet as kn
from kithnet.measures import PAPER_MEASURES
from kithnet.models.growth import growing

chances = st.sampled_from([0, 1, 0.5]) | st.floats(0, 1)


@st.composite
def recipes(draw):
    nodes = draw(st.integers(2, 130))
    most = math.comb(nodes, 2)
    near_complete = st.integers(max(nodes - 1, most - 2 * nodes), most)
    return {
        "nodes": nodes,
        "edges": draw(st.just(nodes - 1) | st.integers(nodes - 1, most) | near_complete),
        "friend": draw(chances),
        "hub": draw(chances),
        "founders": draw(st.none() | st.integers(1, max(nodes - 2, 1))),
    }


@settings(max_examples=200)
@given(recipes(), st.integers(0, 1000))
def test_every_network_is_connected_and_simple_with_exact_counts(recipe, seed):
    network = kn.grow(**recipe, seed=seed)  # a loop or a repeat would lower the count
    assert (network.node_count, network.edge_count) == (recipe["nodes"], recipe["edges"])
    assert not network.components.any()


@pytest.mark.parametrize(
    ("nodes", "edges", "friend", "hub", "founders", "block"),
    [
        (6, 5, 0.5, 0.5, 2, 100),  # a tree
        (5, 6, 0.3, 0.4, 2, 100),
        (5, 7, 0, 1, 3, 100),
        (6, 8, 1, 0, 1, 2),
        (6, 10, 0.6, 0.7, 2, 3),
        (6, 13, 0.5, 0.5, 1, 4),  # complete for a while, with edges carried over
        (6, 13, 0.8, 1, 4, 100),
        (7, 15, 0, 1, 2, 100),
    ],
)
def test_small_networks_have_exactly_the_defined_distribution(
    nodes, edges, friend, hub, founders, block, monkeypatch
):
    monkeypatch.setattr(growing, "_BLOCK", block)
    monkeypatch.setattr("kithnet.runtime.parallel._workers", 1)
    exact, draws = exact_distribution(nodes, edges, friend, hub, founders), 2000
    recipe = {"edges": edges, "friend": friend, "hub": hub, "founders": founders}
    seen = Counter(
        frozenset(map(tuple, kn.grow(nodes, **recipe, seed=seed).edges.tolist()))
        for seed in range(draws)
    )
    assert seen.keys() <= exact.keys()
    ranked, shares = zip(*exact.most_common(), strict=True)
    # Pool neighbours in rank, so that every class expects enough draws.
    classes = np.unique((np.cumsum(shares) - shares) // 0.01, return_inverse=True)[1]
    observed = np.bincount(classes, [seen[network] for network in ranked])
    assert stats.chisquare(observed, draws * np.bincount(classes, shares)).pvalue > 0.001


@pytest.mark.parametrize(
    ("nodes", "edges", "friend", "hub", "founders"),
    [(90, 270, 0.9, 1, 60), (100, 250, 1, 0, 2), (25, 220, 0.4, 0.8, 2)],
)
def test_networks_with_hubs_or_little_room_match_the_naive_twin(
    nodes, edges, friend, hub, founders
):
    def summary(network):
        degrees = network.degrees
        return [kn.clustering(network), degrees.max(), degrees.std(), degrees[-nodes // 4 :].mean()]

    rng, recipe = np.random.default_rng(1), {"friend": friend, "hub": hub, "founders": founders}
    twins = (naive_grow(nodes, edges, **recipe, rng=rng) for _ in range(50))
    naive = [summary(kn.Network.from_edges(np.argwhere(matrix))) for matrix in twins]
    ours = [summary(kn.grow(nodes, edges=edges, **recipe, seed=seed)) for seed in range(500)]
    assert stats.ttest_ind(ours, naive).pvalue.min() > 0.001


@pytest.mark.parametrize(
    ("friend", "hub", "expected"),
    [
        (0.15, 0.20, [3.692, 0.117, 0.148, 0.212, 1.630, 0.628]),
        (0.10, 0.05, [3.797, 0.078, 0.098, 0.205, 1.709, 0.653]),
        (0.10, 0.30, [3.679, 0.090, 0.119, 0.239, 1.607, 0.642]),
        (0.25, 0.05, [3.690, 0.171, 0.206, 0.171, 1.632, 0.601]),
        (0.25, 0.30, [3.563, 0.188, 0.235, 0.200, 1.534, 0.608]),
        (0, 0, [3.862, 0.017, 0.021, 0.219, 1.737, 0.696]),
        (0.5, 1, [3.039, 0.455, 0.575, 0.209, 1.205, 0.684]),
    ],
)
def test_means_match_a_plain_implementation_over_200_seeds(friend, hub, expected):
    grown = (kn.grow(835, edges=2223, friend=friend, hub=hub, seed=seed) for seed in range(50))
    values = np.array([list(kn.measure_some(each, PAPER_MEASURES).values()) for each in grown])
    error = values.std(axis=0, ddof=1) * math.sqrt(1 / 50 + 1 / 200)
    np.testing.assert_array_less(abs(values.mean(axis=0) - expected), 3.5 * error + 0.0005)


def test_a_nearly_complete_network_is_resumed_after_many_rejections():
    edges = math.comb(700, 2) - 1
    assert kn.grow(700, edges=edges, founders=698, seed=1).edge_count == edges


def test_the_seed_alone_fixes_the_network(monkeypatch):
    first = kn.grow(50_000, mean_degree=6)
    for workers in (1, 3):
        monkeypatch.setattr("kithnet.runtime.parallel._workers", workers)
        assert kn.grow(50_000, edges=150_000, seed=first.seed) == first
    assert kn.grow(50_000, mean_degree=6, seed=first.seed + 1) != first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"nodes": 1}, "nodes must be from 2 .* not 1"),
        ({"nodes": 10.5}, "whole number, not 10.5"),
        ({"edges": 8}, "9 to 45 edges, not 8"),
        ({"edges": 46}, "not 46"),
        ({"edges": None}, "either edges or mean_degree"),
        ({"mean_degree": 3}, "not both"),
        ({"edges": None, "mean_degree": 9.5}, "1.8 to 9, not 9.5"),
        ({"friend": 1.1}, "friend .* not 1.1"),
        ({"hub": math.nan}, "hub .* not nan"),
        ({"founders": 9}, "founders must be from 1 to 8, not 9"),
        ({"seed": -1}, "seed .* not -1"),
        ({"nodes": 10**9, "edges": 10**10}, "not 10,000,000,000"),
    ],
)
def test_an_impossible_parameter_is_named(options, message):
    with pytest.raises(kn.ParameterError, match=message):
        kn.grow(**{"nodes": 10, "edges": 20} | options)


def test_a_network_too_large_for_memory_is_refused(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 8e9}))
    with pytest.raises(kn.ParameterError, match=r"100,000,000 nodes .* GB of memory"):
        kn.grow(10**8, mean_degree=6)


def test_the_command_writes_what_the_function_grows_and_tells_its_seed(cli):
    outcome = cli("grow", "--nodes", "1e2", "--mean-degree", 5, "-o", "grown.csv", "--json")
    told = json.loads(outcome.out)
    assert f"seed {told['seed']}" in outcome.err
    written = np.loadtxt("grown.csv", int, delimiter=",", skiprows=1)
    assert kn.Network.from_edges(written) == kn.grow(100, edges=250, seed=told["seed"])


def test_the_command_refuses_in_one_line_and_writes_nothing(cli, tmp_path):
    outcome = cli("grow", "--nodes", 10, "--edges", 3, "-o", "grown.csv")
    assert (outcome.status, outcome.err.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
