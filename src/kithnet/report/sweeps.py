"""The page about a sweep of the growth model."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import polars as pl

from kithnet.comparison.wording import label, listed
from kithnet.measures import PAPER_MEASURES
from kithnet.measures.survey import DEFINITIONS
from kithnet.models.targets import TOLERANCE
from kithnet.report.charts import MOST_SERIES, Chart, Series
from kithnet.report.page import Finding, Page, Tile
from kithnet.sweeps import AXES, Sweep
from kithnet.tables import format_number
from kithnet.wording import count

_AXIS_LABELS = {
    "nodes": "Nodes N",
    "mean_degree": "Mean degree k",
    "friend": "Friend f",
    "hub": "Hub x",
}
_MOST_POINTS = 200
_GUIDES = {
    "path_length": "The mean number of steps between two people.",
    "clustering": "The chance that two of a person's contacts know each other.",
    "condensed_clustering": "The same chance, among people with two contacts or more.",
    "leaf_share": "The share of people with a single contact.",
    "tail_index": "How steeply degrees fall off: the lower it is, the larger the hubs.",
    "s_metric": "How closely the hubs are tied to each other; 1 is the most their degrees allow.",
}


def sweep_page(sweep: Sweep) -> Page:
    *others, across = sweep.varied or AXES[-1:]
    lines = sweep.frame.partition_by(others) if others else [sweep.frame]
    guide = "Each line is a mean, and its band reaches two standard errors to either side."
    if sweep.real:
        guide += f" The black line is the real network, with {TOLERANCE:.0%} to either side."
    if len(lines) > MOST_SERIES:
        guide += f" Of {len(lines):,} lines, {MOST_SERIES} are drawn, evenly spaced."
        lines = [lines[place] for place in np.linspace(0, len(lines) - 1, MOST_SERIES, dtype=int)]
    return Page(
        kind="Sweep",
        title="The growth model",
        findings=[replace(_finding(sweep), tables=[sweep.table()])],
        charts_title="The six measures",
        charts_guide=guide,
        charts=[_chart(sweep, measure, lines, others, across) for measure in PAPER_MEASURES],
        record=[("Seed", [str(sweep.seed)])],
    )


def _chart(
    sweep: Sweep, measure: str, lines: list[pl.DataFrame], others: list[str], across: str
) -> Chart:
    series = []
    for line in lines:
        cells = line.filter(measure=measure).sort(across)
        cells = cells.gather_every(1 + len(cells) // _MOST_POINTS)
        x, y, error = (
            cells[c].to_numpy().astype(float) for c in (across, "mean", "standard_error")
        )
        name = _setting(cells, others) or ("Growth model" if sweep.real else "")
        series.append(Series(name, x, y, (y - 2 * error, y + 2 * error)))
    if sweep.real and (real := sweep.real[measure]) is not None:
        y = np.full(len(x), real)
        band = y * (1 - TOLERANCE), y * (1 + TOLERANCE)
        series.insert(0, Series("Real", x, y, band, real=True))
    return Chart(
        title=DEFINITIONS[measure].label,
        guide=_GUIDES[measure],
        x_label=_AXIS_LABELS[across],
        y_label=DEFINITIONS[measure].label,
        x_scale="log" if across == "nodes" and x[-1] >= 20 * x[0] else "linear",
        series=series,
        from_zero=False,
    )


def _finding(sweep: Sweep) -> Finding:
    cells = list(sweep.frame.iter_slices(len(PAPER_MEASURES)))
    work = f"{count(len(cells), 'setting')} of the growth model"
    if sweep.real is None:
        ranges = sweep.frame.group_by("measure", maintain_order=True).agg(
            low=pl.col("mean").min(), high=pl.col("mean").max()
        )
        spans = {
            name: " to ".join(dict.fromkeys(format_number(end, 3) for end in ends))
            for name, *ends in ranges.iter_rows()
        }
        return Finding(
            headline=f"What {work} can give",
            text=f"Over {count(sweep.runs, 'run')} a setting, the means cover these ranges.",
            tiles=[Tile(DEFINITIONS[name].label, span) for name, span in spans.items()],
        )
    aimed = [name for name in PAPER_MEASURES if sweep.real[name] is not None]
    best = max(cells, key=lambda cell: cell["matched"].sum())
    matched = best.filter("matched")["measure"].to_list()
    never = [name for name in aimed if not sweep.frame.filter(measure=name)["matched"].any()]
    text = f"Of {work}, none comes within {TOLERANCE:.0%} of the real network on any measure."
    if matched:
        text = (
            f"Of {work}, none does better than {_setting(best, sweep.varied or AXES[2:])}, which "
            f"is within {TOLERANCE:.0%} of the real network on {listed(map(label, matched))}."
        )
        text += f" No setting reaches {listed(map(label, never), 'or')}." if never else ""
    return Finding(
        headline=f"At best, {len(matched)} of {len(aimed)} measures match at once",
        text=text,
        good=len(matched) == len(aimed),
    )


def _setting(cells: pl.DataFrame, axes: Sequence[str]) -> str:
    return ", ".join(f"{_AXIS_LABELS[axis][-1]} = {cells[axis][0]:,.8g}" for axis in axes)
