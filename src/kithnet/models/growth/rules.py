"""The four edge rules of Hsiao's model, as kernels.

Growth waits on memory, so it runs a block of edges at a time. `plan_edges` draws each edge's rule and
first candidates, which depend only on how many nodes and edges exist by then. `add_edges` can
then fetch what an edge needs while it is still adding earlier ones.

Edge e joins `ends[2 * e]` and `ends[2 * e + 1]`. Each node stands there once for each of its
edges, so a uniform place in `ends` is a node drawn in proportion to degree.
"""

from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.models.growth.adjacency import (
    NOBODY,
    Adjacency,
    draw_friend,
    link,
    linked,
    prefetch_line,
    prefetch_neighbors,
)
from kithnet.models.growth.lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.streams import below

FIRST_ATTACH, RANDOM, HUB, FRIEND = range(4)

_AHEAD = 6  # edges between one stage of fetching and the next
_MAX_REJECTIONS = 1 << 20  # in one call, so that Ctrl-C is heard even in a dense network
_PLANNED, _DUE, _NEWCOMER, _ANCHOR = range(4)


class Recipe(NamedTuple):
    nodes: int
    edges: int
    founders: int
    friend: float
    hub: float


class Plan(NamedTuple):
    """A block of edges still to add."""

    rules: Ints
    places: Ints
    """Where in `ends` each edge finds its first pair of candidates."""
    cursor: Ints
    """The last newcomer planned and the edges due by it; the last one added and its anchor."""


def empty_plan(size: int, given_nodes: int, given_edges: int) -> Plan:
    cursor = np.array([given_nodes - 1, given_edges, NOBODY, NOBODY], np.int64)
    return Plan(np.empty(size, np.int8), np.empty((size, 2), np.int32), cursor)


@part
def edges_due(recipe: Recipe, newcomer: int) -> int:
    """The running total of edges by the end of a newcomer's step, where there is room."""
    founders, steps = recipe.founders, recipe.nodes - recipe.founders - 1
    return founders + (newcomer - founders) * (recipe.edges - founders) // steps


def plan_given(plan: Plan, start: int, count: int) -> None:
    """Plan edges that stand in `ends` already, as random ones whose candidates cannot fail."""
    plan.rules[:count] = RANDOM
    plan.places[:count] = np.arange(2 * start, 2 * (start + count)).reshape(count, 2)


@kernel
def plan_edges(
    recipe: Recipe, ends: Ints, plan: Plan, start: int, count: int, rng: np.random.Generator
) -> None:
    """Plan `count` edges from `start`. Candidates known by number go to their own edge's place."""
    newcomer, due = plan.cursor[_PLANNED], plan.cursor[_DUE]
    not_random = recipe.friend + (1 - recipe.friend) * recipe.hub
    anchor_place = 0
    for index in range(count):
        here = 2 * (start + index)
        if start + index == due:
            newcomer += 1
            due = edges_due(recipe, newcomer)
            anchor_place = below(rng, here)
            plan.rules[index] = FIRST_ATTACH
            ends[here] = ends[here + 1] = newcomer
            plan.places[index, 0], plan.places[index, 1] = here, anchor_place
            continue
        chance = rng.random()
        rule = RANDOM + (chance < not_random) + (chance < recipe.friend)
        plan.rules[index] = rule
        for side in range(2):
            chance = rng.random()
            ends[here + side] = int(chance * (newcomer + 1))
            place = int(chance * here) if rule == HUB else here + side
            plan.places[index, side] = anchor_place if rule == FRIEND else place
    plan.cursor[_PLANNED], plan.cursor[_DUE] = newcomer, due


@kernel
def add_edges(
    graph: Adjacency,
    ends: Ints,
    plan: Plan,
    start: int,
    done: int,
    count: int,
    rng: np.random.Generator,
) -> int:
    """Go on with the planned edges after the first `done`, and return how many are done now."""
    rejections = 0
    for index in range(done, count):
        _fetch_ahead(graph, ends, plan, index, count - 1)
        rule, here = plan.rules[index], 2 * (start + index)
        u, v = _candidates(ends, plan, index)
        if rule == FIRST_ATTACH:
            plan.cursor[_NEWCOMER], plan.cursor[_ANCHOR] = u, v
        elif rule == FRIEND:
            u = plan.cursor[_NEWCOMER]
            v = draw_friend(graph, plan.cursor[_ANCHOR], u, rng)
            if v == NOBODY:
                v = u  # rejected below, in favour of a random edge
            else:
                plan.cursor[_ANCHOR] = v
        while u == v or linked(graph, u, v):
            rejections += 1
            if rejections > _MAX_REJECTIONS:
                return index
            if rule == HUB:
                u, v = ends[below(rng, here)], ends[below(rng, here)]
            else:
                present = plan.cursor[_NEWCOMER] + 1
                u, v = below(rng, present), below(rng, present)
        ends[here], ends[here + 1] = u, v
        link(graph, u, v)
    return count


@part
def _candidates(ends: Ints, plan: Plan, index: int) -> tuple[int, int]:
    return ends[plan.places[index, 0]], ends[plan.places[index, 1]]


@part
def _fetch_ahead(graph: Adjacency, ends: Ints, plan: Plan, index: int, last: int) -> None:
    """Each stage reads what the one above it fetched. A wrong guess costs only time."""
    for side in range(2):
        prefetch(ends, plan.places[min(index + 4 * _AHEAD, last), side])
    u, v = _candidates(ends, plan, min(index + 3 * _AHEAD, last))
    prefetch(graph.nodes, u)
    prefetch(graph.nodes, v)
    u, v = _candidates(ends, plan, min(index + 2 * _AHEAD, last))
    prefetch_line(graph, u, v)
    prefetch_line(graph, v, u)
    if plan.rules[min(index + _AHEAD, last)] == FRIEND:
        prefetch_neighbors(graph, _candidates(ends, plan, min(index + _AHEAD, last))[0])
