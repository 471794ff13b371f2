"""The parameters of one growth, checked, and the timetable of edges that they fix."""

import math
from typing import NamedTuple

from kithnet.checks import MAX_NODES, check_count, check_number, check_probability
from kithnet.errors import ParameterError
from kithnet.models.targets import check_size
from kithnet.runtime.compiling import part

DEFAULT_FRIEND, DEFAULT_HUB, DEFAULT_FOUNDERS = 0.15, 0.2, 2  # f and x are the paper's own choice
MAX_EDGES = 10**9  # places in the list of edge ends are 32-bit


class Recipe(NamedTuple):
    nodes: int
    edges: int
    founders: int
    friend: float
    hub: float


def edges_for(nodes: float, mean_degree: float) -> int:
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
    nodes: float, edges: float, friend: float, hub: float, founders: int | None = None
) -> Recipe:
    nodes, edges = check_size(nodes, edges)
    check_count("edges", edges, 1, MAX_EDGES)
    if founders is not None:
        founders = check_count("founders", founders, 1, max(nodes - 2, 1))
    return Recipe(
        nodes,
        edges,
        min(founders or DEFAULT_FOUNDERS, nodes - 2),
        check_probability("friend", friend),
        check_probability("hub", hub),
    )


@part
def edges_due(recipe: Recipe, newcomer: int) -> int:
    """The running total of edges by the end of a newcomer's step, where there is room."""
    founders, steps = recipe.founders, recipe.nodes - recipe.founders - 1
    return founders + (newcomer - founders) * (recipe.edges - founders) // steps


def newcomer_of(recipe: Recipe, edge: int) -> int:
    """The first newcomer by whose step the edge of this number is due."""
    founders, steps = recipe.founders, recipe.nodes - recipe.founders - 1
    return founders - (founders - edge - 1) * steps // (recipe.edges - founders)
