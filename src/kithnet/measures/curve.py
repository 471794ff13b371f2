"""One quantity against another."""

import math
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints


class Curve(NamedTuple):
    """`y[i]` belongs to the degree or distance `x[i]`. The `x` rise, and only those that occur."""

    x: Ints
    y: Floats


def shares(counts: Ints | Floats) -> Curve:
    """Each positive entry's share of the total, by its position."""
    occurring = np.flatnonzero(counts > 0)
    return Curve(occurring, counts[occurring] / counts.sum())


def mean_by_degree(degrees: Ints, values: Ints | Floats, lowest: int) -> Curve:
    """The mean of the nodes' values at each degree from `lowest` up."""
    counts = np.bincount(degrees)
    occurring = np.flatnonzero(counts[lowest:]) + lowest
    return Curve(occurring, np.bincount(degrees, values)[occurring] / counts[occurring])


def ks_distance(first: Curve, second: Curve) -> float:
    """The Kolmogorov-Smirnov distance between two distributions: 0 if alike, at most 1."""
    if not len(first.x) or not len(second.x):
        return math.nan
    gaps = np.bincount(np.concatenate((first.x, second.x)), np.concatenate((first.y, -second.y)))
    return min(float(np.abs(gaps.cumsum()).max()), 1.0)
