"""The growth model's measures over a grid of its parameters."""

from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np
import polars as pl

from kithnet.checks import check_count, check_number
from kithnet.errors import ParameterError
from kithnet.measures import PAPER_MEASURES, measure_some
from kithnet.models.growth.growing import check_room
from kithnet.models.growth.recipe import DEFAULT_FRIEND, DEFAULT_HUB, checked_recipe, edges_for
from kithnet.models.growth.trials import mean_and_error, measure_trials
from kithnet.models.targets import TOLERANCE, Reached, Targets
from kithnet.network import NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.streams import child_seed, resolve_seed
from kithnet.tables import Table, Tabular, format_estimate, format_number

AXES = ("nodes", "mean_degree", "friend", "hub")
MAX_NETWORKS = 1_000_000

_HEADINGS = {
    "friend": "friend f",
    "hub": "hub x",
    "path_length": "path length L",
    "clustering": "clustering C",
    "condensed_clustering": "condensed C'",
    "leaf_share": "leaf share O",
    "s_metric": "hub connectivity S",
}

Axis = float | Iterable[float]


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Tabular):
    """Means and standard errors of the paper's six measures in each cell of a grid."""

    frame: pl.DataFrame
    """A row for each cell and measure: `nodes`, `edges`, `mean_degree`, `friend`, `hub`,
    `measure`, `mean`, `standard_error` and `runs` (those in which the measure is defined).
    Against a real network, also its value, `real`, and whether the mean is within 5%, `matched`.
    """
    runs: int
    seed: int
    real: dict[str, float | None] | None = None
    """The measures of the network that the sweep was held against."""

    @property
    def varied(self) -> tuple[str, ...]:
        """The parameters that take more than one value."""
        return tuple(axis for axis in AXES if self.frame[axis].n_unique() > 1)

    def table(self) -> Table:
        axes = self.varied or AXES[2:]
        fixed = [
            f"{_words(axis)} {self.frame[axis][0]:,.{10 if axis == 'nodes' else 4}g}"
            for axis in AXES
            if axis not in axes
        ]
        rows = [
            [*(f"{cell[axis][0]:,.10g}" for axis in axes), *map(self._entry, cell.to_dicts())]
            for cell in self.frame.iter_slices(len(PAPER_MEASURES))
        ]
        spread = (
            f"Mean ± standard error of {self.runs:,} networks" if self.runs > 1 else "One network"
        )
        footnotes = [f"{spread} a row. Seed {self.seed}."]
        if self.real is not None:
            real = ("" if v is None else f"{format_number(v)}  " for v in self.real.values())
            rows.append(["real", *[""] * (len(axes) - 1), *real])
            footnotes.append(f"* Within {TOLERANCE:.0%} of the real network.")
        return Table(
            title=", ".join(["Growth model", *fixed]),
            header=[*map(_words, axes), *(_words(name) for name in PAPER_MEASURES)],
            rows=rows,
            align=">",
            footnotes=footnotes,
        )

    def _entry(self, row: Mapping[str, Any]) -> str:
        mark = "" if self.real is None else " *" if row["matched"] else "  "
        digits = 4 if (row["mean"] or 0) >= 1 else 3
        return format_estimate(row["mean"], row["standard_error"], digits) + mark


def sweep(
    nodes: Axis | None = None,
    *,
    mean_degree: Axis | None = None,
    friend: Axis = DEFAULT_FRIEND,
    hub: Axis = DEFAULT_HUB,
    runs: int = 10,
    against: NetworkLike | Targets | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Sweep:
    """Grow and measure `runs` networks for every combination of the given values.

    Each parameter is a number or several. `against` is a real network, or its published measures
    as `Targets`: means within 5% of it are marked, and its size is the default size.
    """
    runs, seed = check_count("runs", runs, 1, MAX_NETWORKS), resolve_seed(seed)
    if against is not None:
        against = against if isinstance(against, Targets) else as_network(against)
        count, edges = _size(against)
        nodes = count if nodes is None else nodes
        mean_degree = 2 * edges / max(count, 1) if mean_degree is None else mean_degree
    if nodes is None or mean_degree is None:
        raise ParameterError("a sweep needs nodes and mean_degree, or a network to hold it against")
    cells = _cells((nodes, mean_degree, friend, hub), runs)
    recipes = [checked_recipe(n, edges_for(n, k), f, x) for n, k, f, x in cells]
    for recipe in recipes:
        check_room(recipe)
    trials = [
        (recipe, child_seed(seed, cell, run))
        for run in range(runs)
        for cell, recipe in enumerate(recipes)
    ]
    with progress.track("Sweeping", len(trials)) as advance:
        values = measure_trials(trials, PAPER_MEASURES, advance, executor).reshape(runs, -1)
    mean, error = mean_and_error(values)
    frame = (
        pl.DataFrame(recipes)
        .select("nodes", "edges", pl.Series("mean_degree", [float(c[1]) for c in cells]), *AXES[2:])
        .join(pl.DataFrame({"measure": PAPER_MEASURES}), how="cross", maintain_order="left_right")
        .with_columns(
            mean=pl.Series(mean, nan_to_null=True),
            standard_error=pl.Series(error, nan_to_null=True),
            runs=np.sum(~np.isnan(values), axis=0),
        )
    )
    if against is None:
        return Sweep(frame, runs, seed)
    real = _real_measures(against)
    return Sweep(_marked(frame, real), runs, seed, real)


def _cells(axes: Iterable[Any], runs: int) -> list[tuple[Any, ...]]:
    grid = []
    for name, axis in zip(AXES, axes, strict=True):
        several = isinstance(axis, Iterable) and not isinstance(axis, str)
        grid.append(list(axis) if several else [axis])
        if not grid[-1]:
            raise ParameterError(f"{name} has no values to sweep")
        value, times = Counter(check_number(name, value) for value in grid[-1]).most_common(1)[0]
        if times > 1:
            raise ParameterError(f"{name} has {value:g} twice; raise runs for more networks a cell")
    count = runs * prod(map(len, grid))
    if count > MAX_NETWORKS:
        raise ParameterError(f"a sweep grows at most {MAX_NETWORKS:,} networks, not {count:,}")
    return list(product(*grid))


def _size(against: Any) -> tuple[int, int]:
    if isinstance(against, Targets):
        return against.nodes, against.edges
    return against.node_count, against.edge_count


def _real_measures(against: Any) -> dict[str, float | None]:
    if isinstance(against, Targets):
        return {name: against.measures.get(name) for name in PAPER_MEASURES}
    return measure_some(against, PAPER_MEASURES)


def _marked(frame: pl.DataFrame, real: Mapping[str, float | None]) -> pl.DataFrame:
    matched = [
        (target := real[name]) is not None and Reached(name, target, mean).met
        for name, mean in frame.select("measure", "mean").iter_rows()
    ]
    return frame.with_columns(
        real=pl.col("measure").replace_strict(real, return_dtype=pl.Float64),
        matched=pl.Series(matched),
    )


def _words(column: str) -> str:
    return _HEADINGS.get(column, column.replace("_", " "))
