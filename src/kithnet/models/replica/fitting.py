"""From a network to its profiles."""

import math
from collections import Counter
from statistics import fmean
from typing import Any

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures import assortativity, coreness, node_triangles
from kithnet.measures.outbreaks import Percolation
from kithnet.models.replica.grouping import communities, stratify
from kithnet.models.replica.landmarks import Landmarks
from kithnet.models.replica.profile import TRANSMISSIBILITIES, Profile, Rows, to_rows
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.parallel import map_tasks
from kithnet.runtime.streams import stream

Fields = dict[str, Any]  # of a profile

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
    fields: Fields = {}
    with progress.track("Fitting", 2) as advance:
        for half in map_tasks(lambda _, half: half(network, seed), None, [_outbreaks, _structure]):
            fields |= half
            advance(1)
    return Profile(**fields)


def _of_small(network: Network) -> Profile:
    counts = _counts(network, network.components.astype(np.int64), connected=False)
    alike = Counter(zip(counts["communities"], counts["community_triangles"], strict=True))
    counts["communities"], counts["community_triangles"] = zip(*sorted(alike), strict=True)
    counts["community_edges"] = ((),) * len(alike)
    copies = tuple(alike[each] for each in sorted(alike))
    return Profile(**counts, copies=copies, path_length=None, outbreaks=None)


def _structure(network: Network, seed: int) -> Fields:
    community, rng = communities(network, seed), stream(seed, 0)
    landmarks = Landmarks(network.indptr.copy(), network.indices.astype(np.uint32))
    order = np.argsort(community, kind="stable")
    path_length = max(fmean(landmarks.survey(order, rng) for _ in range(_SURVEYS)), 1.0)
    counts = _counts(network, community, connected=True)
    return counts | {"copies": None, "path_length": round(path_length, 4)}


def _outbreaks(network: Network, seed: int) -> Fields:
    percolation = Percolation(network.node_count, network.edges, stream(seed, 1))
    sizes = percolation.mean_outbreaks(TRANSMISSIBILITIES, _OUTBREAK_ERROR)
    return {"outbreaks": tuple(sizes.round(4).tolist())}


def _counts(network: Network, community: Ints, connected: bool) -> Fields:
    degrees, cores, triangles = network.degrees, coreness(network), node_triangles(network)
    stratum = stratify(network, cores, triangles)
    shape = int(stratum.max()) + 1, int(degrees.max()) + 1, int(cores.max()) + 1
    kinds, kind = np.unique(
        np.ravel_multi_index((stratum, degrees, cores), shape), return_inverse=True
    )
    strata, kind_degrees, kind_cores = np.unravel_index(kinds, shape)
    first, second = network.edges.T.astype(np.intp, order="C")
    crossing = np.flatnonzero(community[first] != community[second])
    outer = np.bincount(np.append(first[crossing], second[crossing]), minlength=len(degrees))
    members = _members(community, kind, outer) if connected else _members(community, kind)
    local_clustering = 2 * triangles / np.maximum(degrees * (degrees - 1), 1)
    mixing = assortativity(network)
    return {
        "degrees": tuple(kind_degrees.tolist()),
        "cores": tuple(kind_cores.tolist()),
        "strata": tuple(strata.tolist()),
        "communities": members,
        "community_edges": _ties(
            community[first[crossing]], community[second[crossing]], len(members)
        ),
        "stratum_edges": _ties(stratum[first], stratum[second], shape[0]),
        "community_triangles": _totals(community, triangles),
        "stratum_triangles": _totals(stratum, triangles),
        "clustering": float(f"{local_clustering.mean():.6g}"),
        "assortativity": 0.0 if math.isnan(mixing) else round(mixing, 8),
    }


def _members(community: Ints, *traits: Ints) -> Rows:
    """How many nodes of each community have each combination of a kind and any other trait."""
    shape = [int(column.max()) + 1 for column in (community, *traits)]
    keys = np.ravel_multi_index((community, *traits), shape)
    keys, numbers = np.unique(keys, return_counts=True)
    rows, kinds, *others = np.unravel_index(keys, shape)
    return to_rows(rows, shape[0], kinds, numbers, *others)


def _ties(first: Ints, second: Ints, groups: int) -> Rows:
    keys = np.minimum(first, second) * groups + np.maximum(first, second)
    keys, numbers = np.unique(keys, return_counts=True)
    return to_rows(keys // groups, groups, keys % groups, numbers)


def _totals(group: Ints, values: Ints) -> tuple[int, ...]:
    return tuple(np.bincount(group, values).astype(np.int64).tolist())
