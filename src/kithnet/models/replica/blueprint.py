"""A profile at the size of one sample: its nodes, one by one, and what they should add up to.

Communities keep their size, and their number follows the scale. Whole multiples are copies of
every community. A fraction is one more copy that is thinned, with its communities merged back
to about their size.
"""

import math
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.models.replica.profile import Profile, Ties

_LEAST_SCATTER = 0.2
_LEAST_OUTER_SHARE = 0.04  # of a lone community's ties, to tie its copies together


class Nodes(NamedTuple):
    """One entry a node, in the order of their communities."""

    community: Ints
    degree: Ints
    inner: Ints
    core: Ints
    stratum: Ints

    def take(self, chosen: Ints) -> "Nodes":
        return Nodes(*(column[chosen] for column in self))

    @property
    def wedges(self) -> Floats:
        """The pairs of each node's neighbours, which is the most triangles that it can be in."""
        return self.degree * (self.degree - 1) / 2


class Totals(NamedTuple):
    stratum_edges: Floats
    """A square array, of which the upper triangle counts."""
    stratum_triangles: Floats
    community_triangles: Floats


class Blueprint(NamedTuple):
    """A target that is None is left to chance."""

    nodes: Nodes
    ties: Ties
    """Between communities. Outer stubs that these leave over are joined at random."""
    connected: bool = True
    totals: Totals | None = None
    clustering: float | None = None
    assortativity: float | None = None
    path_length: float | None = None
    degeneracy: int | None = None
    outbreaks: Floats | None = None


def end_degree(degree: Ints) -> tuple[float, float]:
    """The mean and the variance of the degree at an edge's end."""
    mean = float(np.average(degree, weights=degree.astype(float)))
    return mean, float(np.average(np.square(degree - mean), weights=degree))


def plan_large(profile: Profile, size: int, rng: np.random.Generator) -> Blueprint:
    """The blueprint of one connected network of `size` nodes."""
    source, count = _source_nodes(profile), len(profile.communities)
    copies, extra = divmod(size, profile.node_count)
    chosen = np.tile(np.arange(profile.node_count), copies)
    homes = np.arange(copies * count).reshape(copies, count)  # of each community in each copy
    shares = np.ones(copies)
    if extra:
        kept = _thinned(source, extra, rng)
        merged = copies * count + _merged_communities(source, kept)
        kept = kept[np.argsort(merged[source.community[kept]], kind="stable")]
        chosen, homes = np.append(chosen, kept), np.vstack((homes, merged))
        shares = np.append(shares, extra / profile.node_count)
    nodes = source.take(chosen)
    old = nodes.community
    nodes = nodes._replace(community=homes[np.arange(size) // profile.node_count, old])
    ties = profile.community_ties
    if size != profile.node_count:
        scale = size / profile.node_count
        largest = math.ceil(max(profile.degrees) * math.sqrt(scale)) if scale < 1 else size
        nodes = _with_edges(nodes, round(profile.edge_count * scale), largest, rng)
        # The fewer triangles there are to keep, the more freely the copies can mix.
        scatter = max(1 - 2 * profile.clustering, _LEAST_SCATTER, 1 / count)
        ties = _mixed_ties(ties, homes, shares, scatter, rng)
        if count == 1 and len(homes) > 1:
            outer = rng.binomial(nodes.inner, _LEAST_OUTER_SHARE)
            nodes = nodes._replace(inner=nodes.inner - outer)
    return _with_targets(profile, source, nodes, old, ties)


def plan_small(profile: Profile, size: int, rng: np.random.Generator) -> Blueprint | None:
    """The blueprint of the small components, with at most `size` nodes in all."""
    source = _source_nodes(profile)
    sizes = np.bincount(source.community)
    copies, (whole, extra) = np.array(profile.copies), divmod(size, profile.node_count)
    spare = rng.permutation(np.repeat(np.arange(len(sizes)), copies))
    spare = spare[sizes[spare].cumsum() <= extra]
    made = np.repeat(np.arange(len(sizes)), whole * copies + np.bincount(spare, None, len(sizes)))
    if not len(made):
        return None
    community = np.repeat(np.arange(len(made)), sizes[made])
    shifts = sizes.cumsum()[made] - sizes[made].cumsum()
    nodes = source.take(np.arange(len(community)) + shifts[community])
    ties = profile.community_ties
    return _with_targets(
        profile, source, nodes._replace(community=community), nodes.community, ties
    )


def _source_nodes(profile: Profile) -> Nodes:
    members = profile.members
    degree, core, stratum = np.array((profile.degrees, profile.cores, profile.strata))[
        :, members.kind
    ]
    entries = Nodes(members.community, degree, degree - members.outer, core, stratum)
    return entries.take(np.repeat(np.arange(len(degree)), members.number))


def _with_targets(
    profile: Profile, source: Nodes, nodes: Nodes, old: Ints, ties: Ties
) -> Blueprint:
    """Totals follow the nodes that they are over. `old` is each node's community in the source."""
    strata = len(profile.stratum_triangles)
    copies = np.array(profile.copies or [1] * len(profile.communities))[source.community]

    def growth(now: Floats | Ints, before: Floats | Ints) -> Floats:
        totals = np.bincount(source.stratum, before * copies, strata)
        return np.bincount(nodes.stratum, now, strata) / np.maximum(totals, 1)

    ends = growth(nodes.degree, source.degree)
    edges = np.zeros((strata, strata))
    edges[profile.stratum_ties[:2]] = profile.stratum_ties.number
    overall = nodes.degree.sum() / max(2 * profile.edge_count, 1)
    closed = profile.community_triangles / np.maximum(
        np.bincount(source.community, source.wedges), 1
    )
    gained = len(old) - profile.node_count
    return Blueprint(
        nodes=nodes,
        ties=ties,
        connected=profile.connected,
        totals=Totals(
            edges * np.outer(ends, ends) / (overall or 1),
            profile.stratum_triangles * growth(nodes.wedges, source.wedges),
            np.bincount(nodes.community, closed[old] * nodes.wedges).astype(float),
        ),
        clustering=profile.clustering,
        assortativity=profile.assortativity,
        path_length=profile.path_length if profile.connected and not gained else None,
        degeneracy=max(profile.cores) if profile.connected and gained >= 0 else None,
        outbreaks=None if profile.outbreaks is None else np.array(profile.outbreaks),
    )


def _thinned(source: Nodes, count: int, rng: np.random.Generator) -> Ints:
    """Nodes at even steps along the order of degree, which keeps the degree distribution."""
    order = np.argsort(source.degree, kind="stable")
    steps = (np.arange(count) + rng.uniform(0.25, 0.75)) * len(order) / count
    return order[steps.astype(np.int64)]


def _merged_communities(source: Nodes, kept: Ints) -> Ints:
    """Pool thinned communities of like density, until each has room for its members' ties."""
    before = np.bincount(source.community)
    after = np.bincount(source.community[kept], minlength=len(before))
    merged = np.empty(len(before), np.int64)
    pool = held = wanted = 0
    left = len(kept)
    for community in np.argsort(-np.bincount(source.community, source.core**3.0) / before).tolist():
        if held and left and held >= 0.75 * wanted:
            pool, held, wanted = pool + 1, 0, 0
        merged[community] = pool
        held, left = held + after[community], left - after[community]
        wanted = max(wanted, before[community])
    return merged


def _with_edges(nodes: Nodes, edges: int, largest: int, rng: np.random.Generator) -> Nodes:
    """Adjust degrees to what a connected network of about this many edges can have."""
    size = len(nodes.degree)
    stubs = 2 * min(max(edges, size - 1), math.comb(size, 2))
    largest = min(max(largest, math.ceil(stubs / size)), size - 1)
    degree = np.minimum(nodes.degree, largest)
    while gap := stubs - int(degree.sum()):
        # Leaves stay leaves, unless nobody else has room.
        weights = (degree - 1 + 1e-9) * (degree < largest) if gap > 0 else degree - 1
        changes = rng.multinomial(abs(gap), weights / weights.sum())
        degree = np.clip(degree + np.sign(gap) * changes, 1, largest)
    room = np.bincount(nodes.community)[nodes.community] - 1
    inner = np.minimum(nodes.inner * degree // nodes.degree, room)
    return nodes._replace(degree=degree, inner=inner, core=np.minimum(nodes.core, degree))


def _mixed_ties(
    ties: Ties, homes: Ints, shares: Floats, scatter: float, rng: np.random.Generator
) -> Ties:
    """Send the ties of each copy of a community to random copies of its neighbours.

    Ties between two communities go to the same copy, where they can close triangles as they
    did in the source. A share, `scatter`, goes to any copy.
    """
    numbers = (np.outer(ties.number, shares) + rng.random((len(ties.low), 1))).astype(np.int64)
    copies = rng.permuted(np.broadcast_to(np.arange(len(homes)), numbers.shape), axis=1)
    low = np.repeat(homes.T[ties.low].ravel(), numbers.ravel())
    high = np.repeat(
        homes[copies, ties.high[:, None]].ravel(), np.take_along_axis(numbers, copies, 1).ravel()
    )
    scattered = np.flatnonzero(rng.random(len(low)) < scatter)
    pair = np.searchsorted(numbers.sum(axis=1).cumsum(), scattered, "right")
    high[scattered] = high[scattered[np.argsort(pair + rng.random(len(pair)))]]
    groups = int(homes.max()) + 1
    keys, numbers = np.unique(low * groups + high, return_counts=True)
    return Ties(keys // groups, keys % groups, numbers)
