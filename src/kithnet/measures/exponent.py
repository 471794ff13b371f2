"""The discrete power law that fits the degrees best (Clauset, Shalizi and Newman 2009)."""

import math
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.checks import check_count
from kithnet.network import NetworkLike, as_network
from kithnet.runtime.compiling import kernel, part

_SMALLEST_TAIL = 10  # fewer nodes fit any law
_GOLDEN = (math.sqrt(5) - 1) / 2


class PowerLaw(NamedTuple):
    exponent: float
    cutoff: float
    """The lowest degree that the law covers."""


def power_law(network: NetworkLike, *, cutoff: int | None = None) -> PowerLaw:
    """The exact maximum-likelihood exponent of the degrees from `cutoff` up.

    Without a `cutoff` it takes the one whose law is nearest the data by Kolmogorov-Smirnov
    distance. A fit is no evidence that the degrees do follow a power law.
    """
    return power_law_of_counts(np.bincount(as_network(network).degrees), cutoff=cutoff)


def power_law_of_counts(counts: Ints, *, cutoff: int | None = None) -> PowerLaw:
    """`power_law` of a network that has `counts[k]` nodes of degree k."""
    lowest = 1 if cutoff is None else check_count("cutoff", cutoff, 1)
    degrees = np.flatnonzero(counts[lowest:]) + lowest
    if len(degrees) < 2:
        return PowerLaw(math.nan, math.nan)
    at_least = np.cumsum(counts[degrees][::-1])[::-1].astype(float)
    if cutoff is None:
        cutoffs = degrees[: max(np.count_nonzero(at_least[:-1] >= _SMALLEST_TAIL), 1)]
    else:
        cutoffs = np.array([lowest])
    log_sums = np.cumsum((counts[degrees] * np.log(degrees))[::-1])[::-1]
    mean_logs = (log_sums / at_least)[: len(cutoffs)] - np.log(cutoffs)
    exponent, best = _fit(degrees, at_least, cutoffs, mean_logs)
    return PowerLaw(exponent, int(cutoffs[best]))


@kernel
def _fit(degrees: Ints, at_least: Floats, cutoffs: Ints, mean_logs: Floats) -> tuple[float, int]:
    """The exponent and position of the cut-off whose law is nearest the data."""
    best, best_exponent, best_distance = 0, math.nan, math.inf
    for first in range(len(cutoffs)):
        cutoff = cutoffs[first]
        exponent = _likeliest_exponent(cutoff, mean_logs[first])
        whole, distance = _tail(exponent, cutoff, cutoff), 0.0
        for place in range(first, len(degrees)):
            for step in range(2):  # the gap is widest just before or just after a degree
                seen = at_least[place + step] if place + step < len(degrees) else 0.0
                expected = _tail(exponent, degrees[place] + step, cutoff) / whole
                distance = max(distance, abs(seen / at_least[first] - expected))
            if distance >= best_distance:
                break
        if distance < best_distance:
            best, best_exponent, best_distance = first, exponent, distance
    return best_exponent, best


@part
def _likeliest_exponent(cutoff: int, mean_log: float) -> float:
    """Golden-section search, up to the continuous law's exponent, which is never less."""
    low, high = 1.0, 1 + 1 / mean_log
    inner = low + _GOLDEN * (high - low)
    least = inner * mean_log + math.log(_tail(inner, cutoff, cutoff))
    while abs(high - low) > 1e-8 * inner:
        probe = high + _GOLDEN * (low - high)
        loss = probe * mean_log + math.log(_tail(probe, cutoff, cutoff))
        if loss < least:
            high, inner, least = inner, probe, loss
        else:
            low, high = high, probe
    return inner


@part
def _tail(exponent: float, start: int, unit: int) -> float:
    """The sum of (k / unit) ** -exponent from k = `start` up, by Euler and Maclaurin's formula.

    It is Hurwitz's zeta function, scaled so that steep laws do not underflow.
    """
    total, k = 0.0, float(start)
    term = math.pow(k / unit, -exponent)
    while k < 8 * (exponent + 2) and term > 1e-17 * total:
        total, k = total + term, k + 1
        term = math.pow(k / unit, -exponent)
    first = exponent / k
    third = first * (exponent + 1) * (exponent + 2) / k**2
    fifth = third * (exponent + 3) * (exponent + 4) / k**2
    return total + term * (k / (exponent - 1) + 0.5 + first / 12 - third / 720 + fifth / 30240)
