"""Long rows, which only networks too large to enumerate have."""

import numpy as np
import pytest
from scipy import stats

import kithnet as kn
from kithnet.models.growth import adjacency, growing
from kithnet.models.growth.lines import WIDTH
from kithnet.runtime.compiling import kernel


@kernel
def count_friends(graph, anchor, newcomer, rng, draws, counts):
    for _ in range(draws):
        counts[adjacency.draw_friend(graph, anchor, newcomer, rng)] += 1


def grown_with_rows(**recipe):
    kept = []

    def keep(*size):
        kept.append(adjacency.empty_adjacency(*size))
        return kept[0]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growing, "empty_adjacency", keep)
        network, graph = kn.grow(**recipe, seed=1), kept[0]
    late_friend = graph.state[adjacency._LATE_FRIEND]
    if late_friend != adjacency.NOBODY:  # drawing from that row finishes the last friend edge
        friend_counts(network, graph, late_friend, 0, draws=1)
    return network, graph


def friend_counts(network, graph, anchor, newcomer, draws):
    """How often each node is drawn; the last entry counts the draws of nobody."""
    counts = np.zeros(network.node_count + 1, np.int64)
    count_friends(graph, int(anchor), int(newcomer), np.random.default_rng(0), draws, counts)
    return counts


RECIPES = [
    {"nodes": 3000, "mean_degree": 8, "friend": 0.5, "hub": 1},
    {"nodes": 3000, "mean_degree": 6, "friend": 1, "founders": 500},
    {"nodes": 300, "mean_degree": 200, "friend": 0.5},
]


@pytest.mark.parametrize("recipe", RECIPES)
def test_rows_hold_the_neighbours_and_trees_their_bounds(recipe):
    network, graph = grown_with_rows(**recipe)
    sizes = np.append(graph.nodes["size"], 0)
    assert sizes.max() >= 16
    for node, (degree, first, size) in enumerate(graph.nodes.tolist()):
        lines = graph.slots.reshape(-1, WIDTH)[first : first + size]
        assert sorted(lines[lines >= 0]) == network.neighbors(node).tolist()
        assert degree == network.degrees[node] < WIDTH * size
        if size >= 8:
            bounds = sizes[lines].sum(axis=1)
            tree = [bounds[line & (line + 1) : line + 1].sum() for line in range(size)]
            assert graph.sums[first : first + size].tolist() == tree


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize(("anchor_rank", "newcomer_rank"), [(0, -1), (1, 0), (20, 40), (250, -1)])
def test_friends_are_drawn_in_proportion_to_degree(recipe, anchor_rank, newcomer_rank):
    network, graph = grown_with_rows(**recipe)
    anchor, newcomer = np.argsort(-network.degrees, kind="stable")[[anchor_rank, newcomer_rank]]
    free = np.setdiff1d(network.neighbors(anchor), [newcomer, *network.neighbors(newcomer)])
    counts = friend_counts(network, graph, anchor, newcomer, draws=30_000)
    assert counts[free if len(free) else -1].sum() == 30_000
    if len(free) > 1:
        expected = 30_000 * network.degrees[free] / network.degrees[free].sum()
        assert stats.chisquare(counts[free], expected).pvalue > 0.001
        assert abs(counts[free] @ np.log(expected) / (expected @ np.log(expected)) - 1) < 0.01
