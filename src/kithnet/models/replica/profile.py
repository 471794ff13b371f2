"""What a replica model keeps of a network: counts and totals over groups of nodes.

Nodes are grouped twice: into *communities* by whom they know, and into *strata* by their own and
their neighbours' degrees. Nodes of equal stratum, degree and coreness are of one *kind*.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from kithnet.arrays import Ints
from kithnet.checks import MAX_NODES
from kithnet.errors import ParameterError

Count = Annotated[int, Meta(ge=0, le=MAX_NODES)]
Total = Annotated[int, Meta(ge=0, le=2**53)]
Share = Annotated[float, Meta(ge=0, le=1)]
Rows = tuple[tuple[Count, ...], ...]

TRANSMISSIBILITIES = np.array([0.0125, 0.025, 0.05, 0.1, 0.2, 0.4])
MOST_STRATA = 2000


class Members(NamedTuple):
    """A `number` of nodes of one kind in one community, each with `outer` ties that leave it."""

    community: Ints
    kind: Ints
    number: Ints
    outer: Ints


class Ties(NamedTuple):
    """The number of edges between each `low` group and a `high` one."""

    low: Ints
    high: Ints
    number: Ints


@dataclass(frozen=True, kw_only=True)
class Profile:
    """One large component, or else all small ones, each of which is a community of its own."""

    degrees: tuple[Count, ...]
    """Of each kind, as are `cores` and `strata`."""
    cores: tuple[Count, ...]
    strata: tuple[Count, ...]
    communities: Rows
    """For each community: kind, number of members and, in a large component, their outer ties."""
    copies: tuple[Count, ...] | None
    """How often each small component occurs; None in the profile of a large one."""
    community_edges: Rows
    """For each community: a later community, the edges between the two; and so on."""
    stratum_edges: Rows
    """For each stratum: itself or a later one, the edges between the two; and so on."""
    community_triangles: tuple[Total, ...]
    """The sum of the triangles at a group's nodes, as in `stratum_triangles`."""
    stratum_triangles: tuple[Total, ...]
    clustering: Share
    assortativity: Annotated[float, Meta(ge=-1, le=1)]
    path_length: Annotated[float, Meta(ge=1)] | None
    outbreaks: tuple[Share, ...] | None
    """The mean outbreak size at each of `TRANSMISSIBILITIES`."""

    def __post_init__(self) -> None:
        self._check_shapes()
        self._check_counts()

    @property
    def connected(self) -> bool:
        return self.copies is None

    @cached_property
    def members(self) -> Members:
        community, kind, number, *outer = _from_rows(self.communities, self._width)
        return Members(community, kind, number, outer[0] if outer else np.zeros_like(number))

    @property
    def _width(self) -> int:
        return 3 if self.connected else 2

    @cached_property
    def community_ties(self) -> Ties:
        return Ties(*_from_rows(self.community_edges, 2))

    @cached_property
    def stratum_ties(self) -> Ties:
        return Ties(*_from_rows(self.stratum_edges, 2))

    @cached_property
    def headcounts(self) -> Ints:
        """The nodes that each entry of `members` stands for, in all copies."""
        members = self.members
        copies = 1 if self.copies is None else np.array(self.copies)[members.community]
        return members.number * copies

    @cached_property
    def node_count(self) -> int:
        return int(self.headcounts.sum(dtype=float))

    @cached_property
    def edge_count(self) -> int:
        return int(self.headcounts @ np.array(self.degrees, float)[self.members.kind]) // 2

    def _check_shapes(self) -> None:
        communities, strata = len(self.communities), len(self.stratum_triangles)
        _require(len(self.degrees) == len(self.cores) == len(self.strata) > 0, "its kinds")
        _require(max(self.strata) < strata == len(self.stratum_edges) <= MOST_STRATA, "its strata")
        _require(
            0 < communities == len(self.community_edges) == len(self.community_triangles)
            and (self.copies is None or (len(self.copies) == communities and all(self.copies)))
            and all(row and len(row) % self._width == 0 for row in self.communities),
            "its communities",
        )
        _require(
            all(len(row) % 2 == 0 for row in self.community_edges + self.stratum_edges)
            and (self.community_ties.high < communities).all()
            and (self.community_ties.low < self.community_ties.high).all()
            and (self.stratum_ties.high < strata).all()
            and (self.stratum_ties.low <= self.stratum_ties.high).all(),
            "its edge counts",
        )
        _require(
            (self.members.kind < len(self.degrees)).all() and self.members.number.all(),
            "its members",
        )
        _require(
            self.outbreaks is None or len(self.outbreaks) == len(TRANSMISSIBILITIES),
            "its outbreak sizes",
        )

    def _check_counts(self) -> None:
        members, groups = self.members, len(self.communities)
        degree = np.array(self.degrees)[members.kind]
        inner = degree - members.outer
        sizes = np.bincount(members.community, members.number)
        _require(
            (np.array(self.cores) <= np.array(self.degrees)).all()
            and (inner >= 0).all()
            and (inner < sizes[members.community]).all()
            and (degree < self.node_count).all()
            and (degree.all() or not self.connected),
            "its degrees",
        )
        leaving = np.bincount(members.community, members.outer * members.number)
        _require(
            (leaving == ends_by_group(self.community_ties, groups)).all()
            and (self.connected or not leaving.any()),
            "the edges between its communities",
        )
        stratum, groups = np.array(self.strata)[members.kind], len(self.stratum_triangles)
        ends = np.bincount(stratum, self.headcounts * degree.astype(float), groups)
        _require(
            (ends == ends_by_group(self.stratum_ties, groups)).all(),
            "the edges between its strata",
        )


def ends_by_group(ties: Ties, groups: int) -> Ints:
    """The number of edge ends in each group."""
    return np.bincount(np.append(ties.low, ties.high), np.tile(ties.number, 2), groups)


def to_rows(row: Ints, rows: int, key: Ints, *columns: Ints) -> Rows:
    """Gather entries, sorted by `row` and `key`, into one flat tuple a row.

    A key is written as its step from the one before in the row, which takes fewer digits.
    """
    steps = np.where(np.diff(row, prepend=-1), key, np.diff(key, prepend=0))
    flat = tuple(np.column_stack((steps, *columns)).ravel().tolist())
    bounds = np.searchsorted(row, np.arange(rows + 1)) * (1 + len(columns))
    return tuple(flat[start:end] for start, end in pairwise(bounds.tolist()))


def _from_rows(rows: Rows, width: int) -> tuple[Ints, ...]:
    steps, *columns = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, width).T
    row = np.repeat(np.arange(len(rows)), [len(each) // width for each in rows])
    running = np.append(0, steps.cumsum())
    return row, running[1:] - running[np.searchsorted(row, row)], *columns


def _require(holds: bool | np.bool_, what: str) -> None:
    if not holds:
        raise ParameterError(f"the profile is inconsistent in {what}")
