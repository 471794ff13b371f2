"""Growing many networks and keeping only their measures, for fitting and for sweeps."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np

from kithnet.arrays import Floats
from kithnet.measures import measure_some
from kithnet.models.growth.growing import grow_by
from kithnet.models.growth.recipe import Recipe
from kithnet.runtime.parallel import map_tasks
from kithnet.runtime.progress import Advance

Trial = tuple[Recipe, int]
"""What to grow, and its seed."""


def measure_trials(
    trials: Sequence[Trial],
    names: Sequence[str],
    advance: Advance,
    executor: Executor | None = None,
) -> Floats:
    """A row for each trial and a column for each named measure, with NaN where undefined."""
    values = np.empty((len(trials), len(names)))
    for index, row in enumerate(map_tasks(_measure_trial, tuple(names), trials, executor)):
        values[index] = row
        advance(1)
    return values


def mean_and_error(values: Floats) -> tuple[Floats, Floats]:
    """The mean and its standard error over the first axis, leaving out undefined values."""
    count = np.sum(~np.isnan(values), axis=0)
    with np.errstate(invalid="ignore"):
        mean = np.nansum(values, axis=0) / count
        return mean, np.sqrt(np.nansum((values - mean) ** 2, axis=0) / (count * (count - 1)))


def _measure_trial(names: Sequence[str], trial: Trial) -> Floats:
    recipe, seed = trial
    # Sampling the path length errs far less than one network differs from the next.
    values = measure_some(grow_by(recipe, seed), names, exact=False, seed=seed)
    return np.array([values[name] for name in names], float)
