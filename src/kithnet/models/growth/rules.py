"""The four edge rules of Hsiao's model, carried out on a plan."""

import numpy as np

from kithnet.arrays import Ints, Unsigned
from kithnet.models.growth.adjacency import (
    NOBODY,
    Adjacency,
    count_edge,
    draw_friend,
    link_friend,
    prefetch_line,
    prefetch_neighbors,
    prefetch_row,
    try_link,
)
from kithnet.models.growth.lines import widen
from kithnet.models.growth.planning import FIRST_ATTACH, FRIEND, HUB, MARGIN, Plan
from kithnet.runtime.cache_lines import prefetch
from kithnet.runtime.compiling import kernel, part
from kithnet.runtime.streams import below

_AHEAD = MARGIN // 4  # edges between one stage of fetching and the next
_MAX_REJECTIONS = 1 << 20  # in one call, so that Ctrl-C is heard even in a dense network


@kernel
def add_edges(
    graph: Adjacency,
    ends: Unsigned,
    plan: Plan,
    done: int,
    clique: int,
    step: Ints,
    rng: np.random.Generator,
) -> int:
    """Go on with the planned edges after the first `done`, and return how many are done now.

    The first `clique` nodes are all linked to each other. `step` keeps the newcomer and its anchor
    from one call to the next.
    """
    newcomer, anchor = step[0], step[1]
    rejections = 0
    while done < len(plan.rules) - MARGIN:
        _fetch_ahead(graph, ends, plan, done)
        rule, here = plan.rules[np.uint64(done)], 2 * (plan.start + done)
        u, v = _candidates(ends, plan, done)
        if rule == FIRST_ATTACH:
            newcomer, anchor = u, v
        friend = draw_friend(graph, anchor, newcomer, rng) if rule == FRIEND else NOBODY
        if friend != NOBODY:
            u, v, anchor = newcomer, friend, friend
            link_friend(graph, u, v)
        else:
            # A friend edge's candidates are one node twice, so it falls back on a random edge.
            while not try_link(graph, u, v):
                rejections += 1
                if rejections == _MAX_REJECTIONS:
                    step[0], step[1] = newcomer, anchor
                    return done
                u, v = _draw_again(ends, here, newcomer, clique, rule == HUB, rng)
        ends[np.uint64(here)], ends[np.uint64(here + 1)] = u, v
        count_edge(graph, u, v)
        done += 1
    step[0], step[1] = newcomer, anchor
    return done


@part
def _draw_again(
    ends: Unsigned, here: int, newcomer: int, clique: int, by_degree: bool, rng: np.random.Generator
) -> tuple[int, int]:
    """A new pair of candidates, newer node first; or one node twice, which is rejected.

    The newer node of an unlinked pair is outside the clique. Looking for it only there keeps
    rejection quick in a network that is nearly complete.
    """
    if by_degree:
        inside = clique * (clique - 1)
        newer = widen(ends[inside + below(rng, here - inside)])
        older = widen(ends[below(rng, here)])
    else:
        newer, older = clique + below(rng, newcomer + 1 - clique), below(rng, newcomer + 1)
    return newer, older if older < newer and newer >= clique else newer


@part
def _candidates(ends: Unsigned, plan: Plan, index: int) -> tuple[int, int]:
    u, v = ends[plan.places[np.uint64(2 * index)]], ends[plan.places[np.uint64(2 * index + 1)]]
    return widen(u), widen(v)


@part
def _fetch_ahead(graph: Adjacency, ends: Unsigned, plan: Plan, index: int) -> None:
    """Growth waits on memory. Each stage here reads what the one above it fetched earlier."""
    for side in range(2):
        prefetch(ends, plan.places[np.uint64(2 * (index + 4 * _AHEAD) + side)])
    u, v = _candidates(ends, plan, index + 3 * _AHEAD)
    prefetch(graph.nodes, u)
    prefetch(graph.nodes, v)
    u, v = _candidates(ends, plan, index + 2 * _AHEAD)
    prefetch_line(graph, u, v)
    prefetch_line(graph, v, u)
    if plan.rules[np.uint64(index + 2 * _AHEAD)] == FRIEND:
        prefetch_row(graph, u)
    if plan.rules[np.uint64(index + _AHEAD)] == FRIEND:
        prefetch_neighbors(graph, _candidates(ends, plan, index + _AHEAD)[0])
