"""Drawing each edge's rule and first candidates ahead of time.

They depend only on how many nodes and edges exist by then, which the recipe fixes. So blocks of
edges can be planned on other cores, and growth knows early what memory it will need.

Edge e joins `ends[2 * e]` and `ends[2 * e + 1]`. A node stands there once for each of its edges,
so a uniform place in `ends` is a node drawn in proportion to degree.
"""

from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints, Unsigned
from kithnet.models.growth.recipe import Recipe, edges_due, newcomer_of
from kithnet.runtime.compiling import kernel
from kithnet.runtime.streams import below, stream

FIRST_ATTACH, RANDOM, HUB, FRIEND = range(4)
MARGIN = 48  # blank edges after a plan, so that looking ahead needs no test


class Growth(NamedTuple):
    recipe: Recipe
    seed: int
    ends: Unsigned
    given_nodes: int
    """The size of the start, whose edges stand in `ends` already."""
    given_edges: int


class Plan(NamedTuple):
    start: int
    """The number of the block's first edge."""
    rules: Ints
    places: Unsigned
    """Two for each edge: where in `ends` its first candidates stand."""


def plan_block(growth: Growth, block: range) -> Plan:
    """Plan some edges that are all given, or all still to draw."""
    size = len(block) + MARGIN
    plan = Plan(block.start, np.full(size, RANDOM, np.int8), np.zeros(2 * size, np.uint32))
    if block.start < growth.given_edges:  # as random edges whose candidates cannot fail
        plan.places[: 2 * len(block)] = np.arange(2 * block.start, 2 * block.stop)
        return plan
    if block.start == growth.given_edges:
        newcomer, due = growth.given_nodes - 1, block.start
    else:
        newcomer = max(newcomer_of(growth.recipe, block.start - 1), growth.given_nodes)
        due = edges_due(growth.recipe, newcomer)
    _draw_plan(growth.recipe, growth.ends, plan, newcomer, due, stream(growth.seed, block.start))
    return plan


@kernel
def _draw_plan(
    recipe: Recipe, ends: Unsigned, plan: Plan, newcomer: int, due: int, rng: np.random.Generator
) -> None:
    """Candidates that are known by number are written to their own edge's places."""
    not_random = recipe.friend + (1 - recipe.friend) * recipe.hub
    anchor_place = 0
    for index in range(len(plan.rules) - MARGIN):
        here = 2 * (plan.start + index)
        if plan.start + index == due:
            newcomer += 1
            due, anchor_place = edges_due(recipe, newcomer), below(rng, here)
            plan.rules[index] = FIRST_ATTACH
            ends[here] = ends[here + 1] = newcomer
            plan.places[2 * index], plan.places[2 * index + 1] = here, anchor_place
            continue
        chance = rng.random()
        plan.rules[index] = rule = RANDOM + (chance < not_random) + (chance < recipe.friend)
        for side in range(2):
            chance = rng.random()
            ends[here + side] = int(chance * (newcomer + 1))
            place = int(chance * here) if rule == HUB else here + side
            plan.places[2 * index + side] = anchor_place if rule == FRIEND else place
