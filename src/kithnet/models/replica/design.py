"""A profile from a few published numbers: build a network that has them, and keep its profile.

Degrees decide the leaf share and the tail index, and annealing reaches clustering and S. Path
length follows from the size of the hubs and from how closed the communities are, which we search.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.measures import measure_some
from kithnet.measures.hubs import s_max_of_counts
from kithnet.models.replica.annealing import anneal
from kithnet.models.replica.blueprint import Blueprint, Nodes, end_degree
from kithnet.models.replica.fitting import fit_profiles
from kithnet.models.replica.profile import Profile, Ties
from kithnet.models.replica.sequences import Wish, degree_counts
from kithnet.models.targets import Targets, possible_ranges
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.streams import stream

_CLOSE = 0.02
_SEARCH_STEPS = 7
_MOST_TRIALS = 60
_ROUNDS = 100
_EDGE_BUDGET = 20_000_000  # over all trials, of which large networks get fewer


class _Trial(NamedTuple):
    network: Network
    errors: dict[str, float]
    """Relative to each target, with their signs."""

    @property
    def miss(self) -> float:
        return sum(max(abs(error) - _CLOSE, 0) for error in self.errors.values())


def design_profile(targets: Targets, seed: int) -> Profile:
    best, most = None, min(max(_EDGE_BUDGET // targets.edges, 3), _MOST_TRIALS)
    with progress.track("Designing", most) as advance:
        for count, trial in enumerate(_trials(targets, stream(seed)), 1):
            advance(1)
            best = trial if best is None or trial.miss < best.miss else best
            if not best.miss or count == most:
                break
    assert best is not None
    [profile] = fit_profiles(best.network, seed)
    if targets.path_length and abs(best.errors["path_length"]) <= 2 * _CLOSE:
        profile = replace(profile, path_length=targets.path_length)
    return profile


def _trials(targets: Targets, rng: np.random.Generator) -> Iterator[_Trial]:
    """Networks for ever less usual sizes of hub, each with a bisection on closedness."""
    wish = Wish(targets.nodes, targets.edges, _leaves(targets), targets.tail_index)
    for counts in degree_counts(wish, rng):
        low, high, closedness = 0.0, 2.0, 0.3
        for _ in range(_SEARCH_STEPS):
            trial = _trial(targets, counts, closedness, rng)
            yield trial
            # More closed communities lengthen paths, and make triangles easier to close.
            error = trial.errors.get("path_length", 0)
            if abs(error) <= _CLOSE:
                error = sum(
                    trial.errors.get(name, 0) for name in ("clustering", "condensed_clustering")
                )
            if abs(error) <= _CLOSE:
                break
            low, high = (closedness, high) if error < 0 else (low, closedness)
            if high < max(error, 0.04):  # more open communities cannot make up so much
                break
            closedness = (low + high) / 2 if high < 2 else min(2 * low, (low + high) / 2)


def _leaves(targets: Targets) -> int | None:
    share = targets.leaf_share
    if share is None and targets.clustering and targets.condensed_clustering:
        share = 1 - targets.clustering / targets.condensed_clustering
    if share is None and targets.clustering and targets.clustering > 0.5:
        share = (1 - targets.clustering) / 4  # leaves count as zero, so there can be only few
    if share is None or targets.nodes == 2:  # a single edge leaves no choice
        return None
    least, most = possible_ranges(targets.nodes, targets.edges)["leaf_share"] or (0, 1)
    return round(min(max(share, least), most) * targets.nodes)


def _trial(targets: Targets, counts: Ints, closedness: float, rng: np.random.Generator) -> _Trial:
    degree = np.repeat(np.arange(len(counts)), counts)
    clustering, assortativity = targets.clustering, None
    if clustering is None and targets.condensed_clustering is not None:
        clustering = targets.condensed_clustering * float(np.mean(degree > 1))
    mean, variance = end_degree(degree)
    if targets.s_metric is not None and variance > 1e-9:
        products = targets.s_metric * s_max_of_counts(counts, connected=True)
        assortativity = (products / targets.edges - mean**2) / variance
    # Hubs can link to hubs only if they share communities.
    likeness = 5 * max(assortativity or 0, 0)
    degree = degree[
        np.argsort(rng.standard_normal(len(degree)) - likeness * np.log(degree + degree.mean()))
    ]
    degree = np.roll(degree, -degree.argmax())  # the first community has the most room to grow
    nodes, ties = _communities(degree, closedness, rng)
    blueprint = Blueprint(
        nodes,
        ties,
        clustering=clustering,
        assortativity=assortativity,
        path_length=targets.path_length,
    )
    network = Network.from_edges(anneal(blueprint, rng, _ROUNDS).edges, nodes=targets.nodes)
    measured = measure_some(network, targets.measures)
    errors = {
        name: 1 if (value := measured[name]) is None else (value - target) / (abs(target) or 0.05)
        for name, target in targets.measures.items()
    }
    broken = network.components.any() or network.edge_count != targets.edges
    return _Trial(network, errors | {"size": 1e6 * broken})


def _communities(degree: Ints, closedness: float, rng: np.random.Generator) -> tuple[Nodes, Ties]:
    """Up to 1, `closedness` keeps ever more ties inside. Past it, the rest stay ever nearer."""
    size, inside = len(degree), 1 - 0.01 ** min(closedness, 1)
    # A community grows until it has room for the ties of its largest member.
    usual, starts, wanted = max(6 * degree.mean(), 30), [0], 0.0
    for node, room in enumerate((1.5 * inside * degree).tolist()):
        if node - starts[-1] >= max(wanted, usual) and size - node >= usual:
            starts.append(node)
            wanted = 0
        wanted = max(wanted, room)
    count, sizes = len(starts), np.diff([*starts, size])
    community = np.repeat(np.arange(count), sizes)
    inner = np.minimum(inside * degree + rng.random(size), sizes[community] - 1).astype(np.int64)
    inner = inner if count > 1 else degree
    ends = np.repeat(community, degree - inner)
    reach = count ** (2 - max(closedness, 1))
    pairs = ends[np.argsort(ends + reach * (1 + rng.standard_normal(len(ends))))]
    pairs = np.sort(pairs[: len(pairs) // 2 * 2].reshape(-1, 2))
    nothing = np.zeros(size, np.int64)
    ties = Ties(pairs[:, 0], pairs[:, 1], np.ones(len(pairs), np.int64))
    return Nodes(community, degree, inner, nothing, nothing), ties
