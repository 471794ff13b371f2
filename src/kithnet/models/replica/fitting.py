"""From a network to its profiles."""

import math
from collections import Counter

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures import assortativity, coreness, node_triangles
from kithnet.measures.outbreaks import Percolation
from kithnet.models.replica.grouping import communities, stratify
from kithnet.models.replica.landmarks import Landmarks
from kithnet.models.replica.profile import TRANSMISSIBILITIES, Profile, Rows, to_rows
from kithnet.network import Network
from kithnet.runtime.streams import stream

_SURVEYS = 2
_OUTBREAK_ERROR = 0.0025


def fit_profiles(network: Network, seed: int) -> tuple[Profile, ...]:
    """A profile of each large component, largest first, and then one of all the small ones."""
    component = network.components
    sizes = np.bincount(component)
    ranked = np.argsort(-sizes, kind="stable")
    large = ranked[: max(np.count_nonzero(sizes >= max(100, network.node_count / 50)), 1)]
    profiles = [_of_large(network.subnetwork(component == each), seed) for each in large]
    if len(large) < len(sizes):
        profiles.append(_of_small(network.subnetwork(~np.isin(component, large))))
    return tuple(profiles)


def _of_large(network: Network, seed: int) -> Profile:
    rng = stream(seed)
    community = communities(network, seed)
    landmarks = Landmarks(network.indptr.copy(), network.indices.astype(np.uint32))
    order = np.argsort(community, kind="stable")
    path_length = float(np.mean([landmarks.survey(order, rng) for _ in range(_SURVEYS)]))
    percolation = Percolation(network.node_count, network.edges, rng)
    outbreaks = percolation.mean_outbreaks(TRANSMISSIBILITIES, _OUTBREAK_ERROR)
    return _profile(
        network, community, round(max(path_length, 1), 4), tuple(outbreaks.round(4).tolist())
    )


def _of_small(network: Network) -> Profile:
    return _profile(network, network.components.astype(np.int64), None, None)


def _profile(
    network: Network,
    community: Ints,
    path_length: float | None,
    outbreaks: tuple[float, ...] | None,
) -> Profile:
    degrees, cores, triangles = network.degrees, coreness(network), node_triangles(network)
    stratum = stratify(network, cores, triangles)
    shape = int(stratum.max()) + 1, int(degrees.max()) + 1, int(cores.max()) + 1
    kinds, kind = np.unique(
        np.ravel_multi_index((stratum, degrees, cores), shape), return_inverse=True
    )
    strata, kind_degrees, kind_cores = np.unravel_index(kinds, shape)
    first, second = network.edges.T.astype(np.intp, order="C")
    leaves = np.flatnonzero(community[first] != community[second])
    outer = np.bincount(np.append(first[leaves], second[leaves]), minlength=len(degrees))
    members = _members(community, kind, outer)
    community_triangles = _totals(community, triangles)
    copies = None
    if path_length is None:
        alike, repeats = zip(
            *sorted(Counter(zip(members, community_triangles, strict=True)).items()), strict=True
        )
        members, community_triangles = zip(*alike, strict=True)
        copies = tuple(repeats)
    mixing = assortativity(network)
    return Profile(
        degrees=tuple(kind_degrees.tolist()),
        cores=tuple(kind_cores.tolist()),
        strata=tuple(strata.tolist()),
        communities=members,
        copies=copies,
        community_edges=_ties(community[first[leaves]], community[second[leaves]], len(members)),
        stratum_edges=_ties(stratum[first], stratum[second], shape[0]),
        community_triangles=community_triangles,
        stratum_triangles=_totals(stratum, triangles),
        clustering=float(f"{np.mean(2 * triangles / np.maximum(degrees * (degrees - 1), 1)):.6g}"),
        assortativity=0.0 if math.isnan(mixing) else round(mixing, 8),
        path_length=path_length,
        outbreaks=outbreaks,
    )


def _members(community: Ints, kind: Ints, outer: Ints) -> Rows:
    shape = int(community.max()) + 1, int(kind.max()) + 1, int(outer.max()) + 1
    keys = np.ravel_multi_index((community, kind, outer), shape)
    keys, numbers = np.unique(keys, return_counts=True)
    rows, kinds, outers = np.unravel_index(keys, shape)
    return to_rows(rows, shape[0], kinds, outers, numbers)


def _ties(first: Ints, second: Ints, groups: int) -> Rows:
    keys = np.minimum(first, second) * groups + np.maximum(first, second)
    keys, numbers = np.unique(keys, return_counts=True)
    return to_rows(keys // groups, groups, keys % groups, numbers)


def _totals(group: Ints, values: Ints) -> tuple[int, ...]:
    return tuple(np.bincount(group, values).astype(np.int64).tolist())
