"""Means over runs, with 95% confidence intervals."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Flags, Floats
from kithnet.tables import format_number


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% confidence interval. NaN where there are too few runs to say."""

    mean: float
    low: float
    high: float

    def cells(self, *, signed: bool = False) -> tuple[str, str]:
        """The mean and the interval as text, to two digits of the interval's width."""
        width = self.high - self.low
        if not width > 1e-9 * abs(self.mean):
            return format_number(self.mean), ""
        style = f"{'+' * signed}z,.{max(0, 1 - math.floor(math.log10(width)))}f"
        return f"{self.mean:{style}}", f"{self.low:{style}} to {self.high:{style}}"


@dataclass(frozen=True, eq=False)
class Outcome:
    """One value a run, of which only those `among` some runs may count."""

    label: str
    values: NDArray[Any]
    among: Flags | None = None
    is_share: bool = False

    @property
    def counted(self) -> NDArray[Any]:
        return self.values if self.among is None else self.values[self.among]

    @property
    def is_chance(self) -> bool:
        return bool(self.values.dtype == bool)


def estimate(outcome: Outcome, groups: int) -> Estimate:
    """Run i is in group i modulo `groups`. Groups are independent; runs within one need not be."""
    mean, errors, freedom = _errors(outcome, groups)
    error, critical = math.sqrt(np.square(errors).sum()), _critical_value(freedom)
    if outcome.is_chance:
        # Wilson's interval, for as many independent runs as would give this standard error.
        runs: float = len(outcome.values)
        runs = min(runs, mean * (1 - mean) / error**2) if error > 0 else runs
        pull = critical**2 / runs
        centre, reach = mean + pull / 2, math.sqrt(pull * mean * (1 - mean) + pull**2 / 4)
        bounds = [(centre - reach) / (1 + pull), (centre + reach) / (1 + pull)]
    else:
        bounds = [mean - critical * error, mean + critical * error]
    low, high = np.clip(bounds, 0, 1 if outcome.is_share or outcome.is_chance else None)
    return Estimate(mean, float(low), float(high))


def difference(outcome: Outcome, baseline: Outcome, groups: int) -> Estimate:
    """The change in the mean. Runs are paired, since those of one number share their seed."""
    mean, errors, freedom = _errors(outcome, groups)
    base, base_errors, base_freedom = _errors(baseline, groups)
    error = math.sqrt(np.square(errors - base_errors).sum())
    reach = _critical_value(min(freedom, base_freedom)) * error
    return Estimate(mean - base, mean - base - reach, mean - base + reach)


def _errors(outcome: Outcome, groups: int) -> tuple[float, Floats, int]:
    """The mean, each group's part in its standard error, and the degrees of freedom."""
    counted, runs = outcome.counted, np.arange(len(outcome.values))
    group = (runs if outcome.among is None else runs[outcome.among]) % groups
    freedom = int(np.count_nonzero(np.bincount(group))) - 1
    mean = float(counted.mean()) if len(counted) else math.nan
    scale = math.sqrt(1 + 1 / freedom) / len(counted) if freedom > 0 else math.nan
    return mean, np.bincount(group, counted - mean, groups) * scale, freedom


def _critical_value(freedom: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))
