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
    mean, errors = _errors(outcome, groups)
    error, critical = _standard_error(errors), _critical_value(len(errors))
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
    (mean, errors), (base, base_errors) = _errors(outcome, groups), _errors(baseline, groups)
    reach = _critical_value(groups) * _standard_error(errors - base_errors)
    return Estimate(mean - base, mean - base - reach, mean - base + reach)


def _errors(outcome: Outcome, groups: int) -> tuple[float, Floats]:
    """The mean, and each group's part in its error."""
    count = len(outcome.counted)
    mean = float(outcome.counted.mean()) if count else math.nan
    deviations = np.where(
        True if outcome.among is None else outcome.among, outcome.values - mean, 0
    )
    deviations /= count if count > 1 else math.nan
    return mean, np.bincount(np.arange(len(deviations)) % groups, deviations).astype(float)


def _standard_error(errors: Floats) -> float:
    groups = len(errors)
    return math.sqrt(np.square(errors).sum() * groups / (groups - 1)) if groups > 1 else math.nan


def _critical_value(groups: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(groups - 1, 0.975))
