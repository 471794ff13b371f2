"""Growing one network by Hsiao's model."""

import math
from itertools import chain

import numpy as np

from kithnet.arrays import Ints
from kithnet.checks import check_memory
from kithnet.errors import ParameterError
from kithnet.models.growth.adjacency import empty_adjacency
from kithnet.models.growth.planning import MARGIN, Growth, plan_block
from kithnet.models.growth.recipe import (
    DEFAULT_FRIEND,
    DEFAULT_HUB,
    Recipe,
    checked_recipe,
    edges_due,
    edges_for,
)
from kithnet.models.growth.rules import add_edges
from kithnet.network import Network, Origin
from kithnet.runtime import progress
from kithnet.runtime.parallel import map_tasks
from kithnet.runtime.streams import resolve_seed, stream

_BLOCK = 1 << 16  # edges planned at a time


def grow(
    nodes: float,
    *,
    edges: float | None = None,
    mean_degree: float | None = None,
    friend: float = DEFAULT_FRIEND,
    hub: float = DEFAULT_HUB,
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
    if edges is None and mean_degree is not None:
        edges = edges_for(nodes, mean_degree)
    elif edges is None or mean_degree is not None:
        raise ParameterError("give either edges or mean_degree, and not both")
    return grow_by(checked_recipe(nodes, edges, friend, hub, founders), resolve_seed(seed))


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
        ends = edges.ravel().view(np.uint32)
        _add_newcomers(Growth(recipe, seed, ends, given_nodes, given_edges))
    return Network.from_edges(edges, nodes=recipe.nodes, origin=Origin("growth", seed))


def _lay_start(recipe: Recipe, edges: Ints) -> tuple[int, int]:
    """Write the edges that chance has no say in, and return the counts of nodes and edges.

    A network that is owed more edges than it has room for is complete, whatever came before. So
    growth can start from the last such clique.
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


def _add_newcomers(growth: Growth) -> None:
    recipe, rng = growth.recipe, stream(growth.seed)
    graph, step = empty_adjacency(recipe.nodes, recipe.edges), np.zeros(2, np.int64)
    clique = growth.given_nodes if growth.given_edges > recipe.founders else 0
    parts = range(growth.given_edges), range(growth.given_edges, recipe.edges)
    with progress.track("Growing", recipe.edges) as advance:
        for plan in chain.from_iterable(map_tasks(plan_block, growth, _blocks(p)) for p in parts):
            done = 0
            while done < len(plan.rules) - MARGIN:
                before, done = done, add_edges(graph, growth.ends, plan, done, clique, step, rng)
                advance(done - before)


def _blocks(edges: range) -> list[range]:
    return [edges[start : start + _BLOCK] for start in range(0, len(edges), _BLOCK)]
