import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kithnet as kn
from kithnet.measures import PAPER_MEASURES
from kithnet.models.replica.sequences import is_graphical


def assert_samples_match(model, nodes, edges, targets, tolerance):
    sample = model.sample(seed=7)
    assert (sample.node_count, sample.edge_count, sample.components.max()) == (nodes, edges, 0)
    assert kn.measure_some(sample, targets) == pytest.approx(targets, rel=tolerance)
    assert {aim.measure: aim.met for aim in model.reached} == dict.fromkeys(targets, True)


def test_the_papers_figures_are_met_within_two_percent():
    targets = {"tail_index": 1.439, "leaf_share": 0.339}
    assert_samples_match(kn.design(835, 2223, seed=1, **targets), 835, 2223, targets, 0.02)


@pytest.mark.parametrize(("friend", "hub"), [(0.15, 0.2), (0.7, 0.6)])
def test_all_six_measures_of_a_network_are_met(friend, hub):
    network = kn.grow(1200, edges=3600, friend=friend, hub=hub, seed=1)
    targets = kn.measure_some(network, PAPER_MEASURES)
    assert_samples_match(kn.design(1200, 3600, seed=1, **targets), 1200, 3600, targets, 0.05)


@pytest.mark.parametrize(
    "targets",
    [
        {},
        {"path_length": 3.3},
        {"path_length": 8.0},
        {"clustering": 0.6},
        {"condensed_clustering": 0.02},
        {"clustering": 0.3, "condensed_clustering": 0.4},
        {"leaf_share": 0.6},
        {"tail_index": 2.2},
        {"s_metric": 0.9},
    ],
    ids=str,
)
def test_any_subset_may_be_given(targets):
    assert_samples_match(kn.design(800, 2400, seed=1, **targets), 800, 2400, targets, 0.05)


@pytest.mark.parametrize(("nodes", "edges"), [(2, 1), (3, 3), (50, 49), (12, 66), (30, 400)])
def test_any_size_from_a_tree_to_a_clique(nodes, edges):
    assert_samples_match(kn.design(nodes, edges, seed=1), nodes, edges, {}, 0)


@pytest.mark.parametrize(
    ("nodes", "edges", "targets"),
    [
        (2, 1, {"leaf_share": 1}),
        (5, 9, {"tail_index": -5}),
        (8, 27, {"leaf_share": 0, "tail_index": 2}),
        (40, 390, {"clustering": 0, "tail_index": 0}),
        (30, 60, {"leaf_share": 2 / 3}),
    ],
    ids=str,
)
def test_extreme_targets_keep_the_size_and_one_piece(nodes, edges, targets):
    sample = kn.design(nodes, edges, seed=1, **targets).sample(seed=1)
    assert (sample.node_count, sample.edge_count, sample.components.max()) == (nodes, edges, 0)


@given(st.lists(st.integers(1, 9), min_size=1, max_size=12))
def test_possible_degrees_are_told_as_networkx_tells_them(degrees):
    degrees[0] += sum(degrees) % 2
    assert is_graphical(np.bincount(degrees)) == nx.is_graphical(degrees)


def test_an_unreachable_target_is_shown_beside_what_was_reached():
    model = kn.design(100, 300, s_metric=0.01, seed=1)
    [aim] = model.reached
    assert not aim.met
    assert aim.value == pytest.approx(kn.s_metric(model.sample(seed=1)), rel=0.05)
    assert "does not reach" in str(model)


def test_contradictory_targets_name_the_conflict():
    with pytest.raises(kn.ParameterError, match=r"clustering 0\.8 and leaf_share 0\.5 conflict"):
        kn.design(500, 2000, clustering=0.8, leaf_share=0.5)
