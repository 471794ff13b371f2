"""Giving nodes the edges that a random wiring found no room for.

That happens where degrees leave little choice, as when some nodes know nearly everybody.
"""

from collections import Counter
from functools import cache
from itertools import islice

import numpy as np

from kithnet.arrays import Ints
from kithnet.network import Network
from kithnet.runtime import progress

_LOOKS = 20


def completed(network: Network, guide: Network, degree_limit: int) -> Ints:
    """The edges of `network`, a few of them changed, so that it has the `guide`'s higher degrees.

    New edges keep to the wiring's `degree_limit`, except for those taken from the guide.
    """
    draft = _Draft(network, guide, degree_limit)
    while draft.lack:
        progress.checkpoint()
        draft.serve(next(reversed(draft.lack)))
    return draft.edges


class _Draft:
    def __init__(self, network: Network, guide: Network, degree_limit: int) -> None:
        self._network, self._degrees, self._limit = network, guide.degrees, degree_limit
        self._known = cache(lambda u: set(network.neighbors(u).tolist()))
        self._guided = cache(lambda u: set(guide.neighbors(u).tolist()))
        self._touched: set[int] = set()
        gaps = guide.degrees - network.degrees
        self.lack = Counter({u: int(gaps[u]) for u in np.flatnonzero(gaps).tolist()})

    @property
    def edges(self) -> Ints:
        edges = self._network.edges
        kept = edges[~np.isin(edges, list(self._touched)).any(axis=1)]
        changed = [(u, v) for u in self._touched for v in self._known(u)]
        pairs = np.concatenate((kept, np.array(changed, np.int32).reshape(-1, 2)))
        return Network.from_edges(pairs, nodes=len(self._degrees)).edges

    def serve(self, u: int) -> None:
        """Give u an edge. Fewer then lack, or the guide is nearer, so serving comes to an end."""
        if (v := self._partner(u)) is not None:
            return self._flip((u, v))
        if len(self.lack) <= _LOOKS and (detour := self._detour(u)):  # too slow while many lack
            return self._flip(*detour)
        v = min(self._guided(u) - self._known(u))
        if v not in self.lack:
            self._flip((v, min(self._known(v) - self._guided(v))))
        return self._flip((u, v))

    def _detour(self, u: int) -> list[tuple[int, int]]:
        """An edge to give up, and two that join its ends to u and to another node that lacks."""
        strangers = self._degrees <= self._limit - self._degrees[u]
        strangers[[u, *self._known(u)]] = False
        for v in np.flatnonzero(strangers)[:_LOOKS].tolist():
            for w in islice(self._known(v), _LOOKS):
                if (x := self._partner(w, served=u)) is not None:
                    return [(v, w), (u, v), (w, x)]
        return []

    def _partner(self, u: int, served: int | None = None) -> int | None:
        """A node that u may join, and that still lacks an edge once `served` has got one."""
        lacking = (v for v, lack in self.lack.items() if lack > (v == served))
        return next((v for v in islice(lacking, 2 * _LOOKS) if self._may_join(u, v)), None)

    def _may_join(self, u: int, v: int) -> bool:
        within = int(self._degrees[u] + self._degrees[v]) <= self._limit
        return within and u != v and v not in self._known(u)

    def _flip(self, *pairs: tuple[int, int]) -> None:
        """Add the edges that are missing, and remove those that are there."""
        for pair in pairs:
            for u, v in (pair, pair[::-1]):
                self.lack[u] += 1 if v in self._known(u) else -1
                self._known(u).symmetric_difference_update({v})
                self._touched.add(u)
                if not self.lack[u]:
                    del self.lack[u]
