"""S: how strongly hubs link to hubs, against the most that their degrees allow (Li et al. 2005).

`s_max` is the value of a linear program in the number of edges between each two degrees. Each
degree uses all its stubs, no two degrees hold more edges than they have pairs of nodes and, in a
connected network, the nodes up to each degree touch at least as many edges as they number.
"""

import itertools
import math
from typing import Any

import numpy as np

from kithnet.arrays import Flags, Floats, Ints
from kithnet.measures.degrees import degree_products
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress

_PIVOTS_A_CALL = 2000


def s_metric(network: NetworkLike) -> float:
    """S = s / s_max, from 0 to 1."""
    network = as_network(network)
    return degree_products(network) / s_max(network) if network.edge_count else math.nan


def s_max(network: NetworkLike) -> int:
    """A tight upper bound on s over simple networks with these degrees; connected ones if it is."""
    network = as_network(network)
    bound = s_max_of_counts(np.bincount(network.degrees), connected=not network.components.any())
    return bound if bound < 2**40 else max(bound, degree_products(network))  # floats run short


def s_max_of_counts(counts: Ints, *, connected: bool) -> int:
    """`s_max` of a network that has `counts[k]` nodes of degree k.

    A greedy wiring leaves nearly every pair of degrees rightly full or empty. So the solver sees
    only the pairs along the border between the two, and then any that its prices call for.
    """
    occurring = np.flatnonzero(counts[1:]) + 1
    degrees, sizes = occurring.astype(float), counts[occurring].astype(float)
    if len(degrees) < 2:
        return sum(int(counts[degree]) * degree**3 for degree in occurring.tolist()) // 2
    room = np.triu(np.outer(sizes, sizes), 1) + np.diag(sizes * (sizes - 1) / 2)
    full = _filled_greedily(sizes * degrees, room)
    program = _Program(degrees, sizes, room * full, connected)
    unseen, wanted = room > 0, _border(full)
    while True:
        low, high = np.nonzero(wanted & unseen)
        unseen &= ~wanted
        program.add_pairs(low, high, room[low, high], full[low, high])
        value, gains = program.solve()
        wanted = np.where(full, gains < -1e-6, gains > 1e-6) & unseen
        if not wanted.any():
            return math.floor(value + min(1e-10 * value, 0.25))


def _filled_greedily(stubs: Floats, room: Floats) -> Flags:
    """The pairs left without room when each degree, largest first, takes the largest free stubs."""
    full = np.zeros(room.shape, bool)
    for high in reversed(range(len(stubs))):
        own = min(room[high, high], stubs[high] / 2)
        offered = np.minimum(room[:high, high], stubs[:high])
        ahead = offered.sum() - offered.cumsum()
        taken = np.minimum(np.maximum(stubs[high] - 2 * own - ahead, 0), offered)
        stubs[:high] -= taken
        full[:high, high], full[high, high] = taken == room[:high, high], own == room[high, high]
    return full


def _border(full: Flags) -> Flags:
    """The pairs where full meets empty, those of equal degrees, and those of the lowest."""
    border = np.eye(len(full), dtype=bool)
    border[0] = True
    for axis in (0, 1):
        for shift in (-1, 1):
            border |= full != np.roll(full, shift, axis)
    return border


class _Program:
    """The linear program in changes to a starting wiring, which HiGHS solves as pairs are added.

    There is a row for each degree's stubs. Then, for each degree so low that it could cut nodes
    off, a row counts the edges whose lower end has that degree, and passes any surplus upward.
    """

    def __init__(self, degrees: Floats, sizes: Floats, start: Floats, connected: bool) -> None:
        import highspy  # a tenth of the import time of scipy.optimize, which wraps the same solver

        self._degrees = degrees
        self._start_value = float(degrees @ (start * degrees).sum(axis=1))
        self._cuts = connected * int(np.count_nonzero(np.cumsum(sizes * (degrees - 2))[:-1] < 0))
        self._unfinished = highspy.HighsModelStatus.kIterationLimit
        self._solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._solver.silent()
        self._solver.setOptionValue("presolve", "off")
        stubs = sizes * degrees - start.sum(axis=0) - start.sum(axis=1)
        needs = np.concatenate((stubs, (sizes - start.sum(axis=1))[: self._cuts]))
        self._solver.addRows(len(needs), needs, needs, 0, [], [], [])
        # A costly way out of each row keeps the program solvable while it lacks pairs.
        rows = np.arange(len(needs))[:, None]
        self._add_columns(4 * degrees[-1] ** 2, 0, np.inf, rows, np.ones(rows.shape))
        chain = rows[len(degrees) :] + np.arange(2)
        self._add_columns(0, 0, np.inf, chain, np.array([-1, 1]) * (chain < len(needs)))

    def add_pairs(self, low: Ints, high: Ints, room: Floats, full: Flags) -> None:
        """Let the number of edges change between the degrees at these positions."""
        rows = np.column_stack((low, high, len(self._degrees) + low))
        entries = np.column_stack((1 + (low == high), low != high, low < self._cuts))
        costs = -self._degrees[low] * self._degrees[high]
        self._add_columns(costs, -room * full, room * ~full, rows, entries)

    def solve(self) -> tuple[float, Floats]:
        """The best s so far, and what one more edge between each two degrees would add to it."""
        for attempt in itertools.count(1):  # a fixed allowance could go on restarting for ever
            progress.checkpoint()
            self._solver.setOptionValue("simplex_iteration_limit", attempt * _PIVOTS_A_CALL)
            self._solver.run()
            if self._solver.getModelStatus() != self._unfinished:
                break
        prices, cut_prices = np.split(self._solver.getSolution().row_dual, [len(self._degrees)])
        gains = np.outer(self._degrees, self._degrees) + prices + prices[:, None]
        gains[: self._cuts] += cut_prices[:, None]
        return self._start_value - self._solver.getObjectiveValue(), gains

    def _add_columns(self, cost: Any, lower: Any, upper: Any, rows: Ints, entries: Any) -> None:
        cost, lower, upper = (np.full(len(rows), each, float) for each in (cost, lower, upper))
        used = entries != 0
        starts = used.sum(axis=1).cumsum() - used.sum(axis=1)
        self._solver.addCols(
            len(rows), cost, lower, upper, used.sum(), starts, rows[used], entries[used]
        )
