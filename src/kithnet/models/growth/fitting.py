"""Finding the `friend` and `hub` whose networks come closest to some measures.

One network's measures are noisy, so no single trial is trusted. Each round grows a grid of
networks in a square of settings, fits a smooth surface to each measure, and centres a smaller
square on the best point of those surfaces.
"""

from collections.abc import Callable, Mapping

import numpy as np

from kithnet.arrays import Floats
from kithnet.models.growth.recipe import Recipe
from kithnet.models.growth.trials import mean_and_error, measure_trials
from kithnet.models.targets import TOLERANCE, Reached
from kithnet.runtime import progress
from kithnet.runtime.streams import child_seed

_WIDTHS = (1, 1 / 2, 1 / 4, 1 / 8)  # of the square in each round
_LARGE = 50_000  # edges from which a trial is slow, but also less noisy
_RESOLUTION = 101  # points a side at which the surfaces are compared
_PULL = 0.005  # toward the given settings: only enough to choose among equally good ones


def calibrate(
    recipe: Recipe, targets: Mapping[str, float], seed: int
) -> tuple[Recipe, tuple[Reached, ...]]:
    """The recipe with its best settings, and what fresh networks grown by it reach."""
    if not targets:
        return recipe, ()
    side, checks = (5, 20) if recipe.edges < _LARGE else (3, 4)
    widths = _WIDTHS if recipe.edges >= recipe.nodes else ()  # a tree has only first attachments
    with progress.track("Fitting", len(widths) * side**2 + checks) as advance:

        def try_out(settings: Floats, stage: int) -> Floats:
            trials = [
                (recipe._replace(friend=friend, hub=hub), child_seed(seed, stage, index))
                for index, (friend, hub) in enumerate(settings.tolist())
            ]
            return measure_trials(trials, list(targets), advance)

        start, wanted = np.array([recipe.friend, recipe.hub]), np.array(list(targets.values()))
        best = _search(try_out, wanted, start, widths, side).round(3)
        means, _ = mean_and_error(try_out(np.tile(best, (checks, 1)), len(widths)))
    reached = (
        Reached(name, target, None if np.isnan(mean) else mean)
        for (name, target), mean in zip(targets.items(), means.tolist(), strict=True)
    )
    return recipe._replace(friend=float(best[0]), hub=float(best[1])), tuple(reached)


def _search(
    try_out: Callable[[Floats, int], Floats],
    wanted: Floats,
    start: Floats,
    widths: tuple[float, ...],
    side: int,
) -> Floats:
    best, tried, values = start, np.empty((0, 2)), np.empty((0, len(wanted)))
    for stage, width in enumerate(widths):
        corner = np.clip(best - width / 2, 0, 1 - width)
        settings = _grid(corner, width, side)
        tried, values = np.vstack((tried, settings)), np.vstack((values, try_out(settings, stage)))
        inside = (abs(tried - corner - width / 2) < 0.51 * width).all(axis=1)
        candidates = _grid(corner, width, _RESOLUTION)
        loss = _PULL * ((candidates - start) ** 2).sum(axis=1)
        for measured, target in zip(values.T, wanted, strict=True):
            known = inside & ~np.isnan(measured)
            loss += _loss(tried[known], measured[known], candidates, target)
        best = candidates[loss.argmin()]
    return best


def _loss(tried: Floats, measured: Floats, candidates: Floats, target: float) -> Floats:
    """How badly each candidate would miss one target, by a surface through the measurements.

    The first term levels off at one, so the sum roughly counts misses and a measure that is out
    of reach does not drag the others away. The second still prefers the nearer miss.
    """
    terms = _quadratic(tried)
    spare = len(terms) - terms.shape[1]
    if spare <= 0:
        return np.zeros(len(candidates))
    surface = np.linalg.lstsq(terms, measured)[0]
    noise = np.linalg.norm(terms @ surface - measured) / np.sqrt(spare)
    scale = max(np.hypot(TOLERANCE * target, 2 * noise), 1e-6)
    miss: Floats = ((_quadratic(candidates) @ surface - target) / scale) ** 2
    return miss / (1 + miss) + 0.1 * np.log1p(miss)


def _grid(corner: Floats, width: float, side: int) -> Floats:
    steps = np.indices((side, side)).reshape(2, -1).T / (side - 1)
    return np.minimum(corner + width * steps, 1)


def _quadratic(settings: Floats) -> Floats:
    friend, hub = settings.T
    return np.column_stack((np.ones_like(hub), friend, hub, friend**2, friend * hub, hub**2))
