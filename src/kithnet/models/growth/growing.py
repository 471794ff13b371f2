"""Growing one network by Hsiao's model."""

import math

import numpy as np

from kithnet.arrays import Ints
from kithnet.checks import MAX_NODES, check_count, check_memory, check_number, check_probability
from kithnet.errors import ParameterError
from kithnet.models.growth.adjacency import empty_adjacency
from kithnet.models.growth.rules import (
    Recipe,
    add_edges,
    edges_due,
    empty_plan,
    plan_edges,
    plan_given,
)
from kithnet.models.targets import check_size
from kithnet.network import Network, Origin
from kithnet.runtime import progress
from kithnet.runtime.streams import resolve_seed, stream

FRIEND, HUB, FOUNDERS = 0.15, 0.2, 2  # the paper's own choices
MAX_EDGES = 10**9  # places in the list of edge ends are 32-bit

_BLOCK = 1 << 14


def grow(
    nodes: int,
    *,
    edges: int | None = None,
    mean_degree: float | None = None,
    friend: float = FRIEND,
    hub: float = HUB,
    founders: int | None = None,
    seed: int | None = None,
) -> Network:
    """Grow a connected network of exactly `nodes` nodes and `edges` edges (or this `mean_degree`).

    Each newcomer links to a node drawn in proportion to degree. Each further edge closes a
    triangle with probability `friend` (the paper's f). If not, it joins two nodes drawn in
    proportion to degree with probability `hub` (x), and otherwise any two. Growth starts from a
    star with `founders` leaves, by default 2. Nodes are numbered in order of arrival.

    P.-N. Hsiao, "A Social Network Model Based on Topology Vision", Complex Sciences, 2009.
    """
    if (edges is None) == (mean_degree is None):
        raise ParameterError(
            "give either edges or mean_degree" + ", not both" * (edges is not None)
        )
    if mean_degree is not None:
        edges = edges_for(nodes, mean_degree)
    assert edges is not None
    return grow_by(checked_recipe(nodes, edges, friend, hub, founders), resolve_seed(seed))


def edges_for(nodes: int, mean_degree: float) -> int:
    """The number of edges that comes closest to a mean degree."""
    nodes = check_count("nodes", nodes, 2, MAX_NODES)
    edges = round(nodes * check_number("mean_degree", mean_degree, high=MAX_NODES) / 2)
    if not nodes - 1 <= edges <= math.comb(nodes, 2):
        raise ParameterError(
            f"a connected network of {nodes:,} nodes has a mean degree from "
            f"{2 - 2 / nodes:.7g} to {nodes - 1:,}, not {mean_degree:,}"
        )
    return edges


def checked_recipe(
    nodes: int, edges: int, friend: float, hub: float, founders: int | None = None
) -> Recipe:
    nodes, edges = check_size(nodes, edges)
    check_count("edges", edges, 1, MAX_EDGES)
    if founders is not None:
        founders = check_count("founders", founders, 1, max(nodes - 2, 1))
    return Recipe(
        nodes,
        edges,
        min(founders or FOUNDERS, nodes - 2),
        check_probability("friend", friend),
        check_probability("hub", hub),
    )


def check_room(recipe: Recipe) -> None:
    """Refuse a network whose growth cannot fit in memory."""
    check_memory(
        80 * recipe.nodes + 44 * recipe.edges,
        f"growing {recipe.nodes:,} nodes and {recipe.edges:,} edges",
    )


def grow_by(recipe: Recipe, seed: int) -> Network:
    check_room(recipe)
    edges = np.empty((recipe.edges, 2), np.int32)
    given_nodes, given_edges = _lay_start(recipe, edges)
    if given_nodes < recipe.nodes:
        _add_newcomers(recipe, edges.ravel(), given_nodes, given_edges, stream(seed))
    return Network.from_edges(edges, nodes=recipe.nodes, origin=Origin("growth", seed))


def _lay_start(recipe: Recipe, edges: Ints) -> tuple[int, int]:
    """Write the edges that chance has no say in, and return the counts of nodes and edges.

    A network that is owed more edges than it has room for is complete, whatever came before. So
    growth can start from the last such clique. That also keeps rejection quick in dense
    networks: j steps after a clique of k nodes, about j pairs in k are unlinked.
    """
    for size in range(min(recipe.nodes, math.isqrt(2 * recipe.edges) + 1), recipe.founders + 1, -1):
        if edges_due(recipe, size - 1) >= math.comb(size, 2):
            for node in range(size):
                _lay_star(edges[math.comb(node, 2) :], node)
            return size, math.comb(size, 2)
    _lay_star(edges, recipe.founders)
    return recipe.founders + 1, recipe.founders


def _lay_star(edges: Ints, center: int) -> None:
    edges[:center, 0], edges[:center, 1] = center, np.arange(center)


def _add_newcomers(
    recipe: Recipe, ends: Ints, given_nodes: int, given_edges: int, rng: np.random.Generator
) -> None:
    graph = empty_adjacency(recipe.nodes, recipe.edges)
    plan = empty_plan(_BLOCK, given_nodes, given_edges)
    with progress.track("Growing", recipe.edges) as advance:
        start = 0
        while start < recipe.edges:
            if start < given_edges:
                count = min(_BLOCK, given_edges - start)
                plan_given(plan, start, count)
            else:
                count = min(_BLOCK, recipe.edges - start)
                plan_edges(recipe, ends, plan, start, count, rng)
            done = 0
            while done < count:
                before, done = done, add_edges(graph, ends, plan, start, done, count, rng)
                advance(done - before)
            start += count
