"""The page about runs of a spreading process, in one scenario or several."""

from dataclasses import astuple, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kithnet.comparison.wording import listed
from kithnet.report.charts import MOST_SERIES, Chart, Series, trimmed
from kithnet.report.page import Finding, Page, Tile
from kithnet.spreading.estimates import Estimate
from kithnet.spreading.results import Runs
from kithnet.spreading.scenarios import Scenarios

_MOST_TILES = 4
_INTERVALS = "Each mean has its 95% confidence interval under it."
_QUANTILES = np.linspace(0, 1, 201)


def spreading_page(result: Runs | Scenarios[Any]) -> Page:
    if isinstance(result, Scenarios) and len(result) == 1:
        result = result[0]
    named = (
        [("", result)] if isinstance(result, Runs) else [*zip(result.names, result, strict=True)]
    )
    finding = _alone(result) if isinstance(result, Runs) else _side_by_side(result)
    first, drawn = named[0][1], named[:MOST_SERIES]
    sources = dict.fromkeys(runs.setting.source for _, runs in named)
    return Page(
        kind="Spreading",
        title=f"{type(first.setting.process).__name__} on "
        + (", ".join(sources) if len(sources) <= 2 else f"{len(sources):,} networks"),
        findings=[replace(finding, tables=[result.table()])],
        charts_title="How it unfolds",
        charts_guide=f"The first {len(drawn)} scenarios are drawn." * (len(drawn) < len(named)),
        charts=[*(_course(name, drawn) for name in first.curves.bands), *_outcomes(drawn)],
        record=[("Seed", [str(first.seed)])],
        cites_paper=False,
    )


def _alone(runs: Runs) -> Finding:
    outcomes = runs.outcomes()
    shown = [name for name in runs.headline if len(outcomes[name].counted)][:_MOST_TILES]
    tiles = [_tile(outcomes[name].label, runs, name) for name in shown]
    return Finding(
        headline=f"{tiles[0].label}: {tiles[0].value} on average" if tiles else "No outcome",
        text=f"{runs.setting.method()} {_INTERVALS}",
        tiles=tiles,
    )


def _side_by_side(scenarios: Scenarios[Any]) -> Finding:
    shown, outcomes, names = scenarios[0].headline, scenarios[0].outcomes(), scenarios.names
    main, changes = shown[0], scenarios.changes()[1:]
    tiles = [_tile(name, runs, main) for name, runs in zip(names, scenarios, strict=True)]
    clear = [name for name in shown if any(c[name].low > 0 or c[name].high < 0 for c in changes)]
    if main in clear:
        order = np.argsort([runs.estimates()[main].mean for runs in scenarios], kind="stable")
        lowest, highest = (f"{tiles[place].value} ({names[place]})" for place in order[[0, -1]])
        verdict = f"from {lowest} to {highest}"
    else:
        verdict = "no clear difference" + (", but other outcomes differ" if clear else "")
    text = "Chance could explain every difference between the scenarios."
    if clear:
        labels = listed(f"“{outcomes[name].label}”" for name in clear)
        text = f"The scenarios differ in {labels}: there, a change's interval leaves out zero."
    return Finding(
        headline=f"{outcomes[main].label}: {verdict}",
        text=f"{text} {_INTERVALS}",
        tiles=tiles[:MOST_SERIES],
    )


def _tile(label: str, runs: Runs, name: str) -> Tile:
    outcome, estimate = runs.outcomes()[name], runs.estimates()[name]
    if not (outcome.is_share or outcome.is_chance) or not len(outcome.counted):
        return Tile(label, *estimate.cells())
    mean, interval = Estimate(*(100 * value for value in astuple(estimate))).cells()
    return Tile(label, f"{mean}%", interval and f"{interval}%")


def _course(quantity: str, named: list[tuple[str, Runs]]) -> Chart:
    curves, alone = named[0][1].curves, len(named) == 1
    end = max(runs.curves.times[-1] for _, runs in named)
    series = []
    for name, runs in named:
        band, over = runs.curves.bands[quantity], runs.curves.over
        # Once its last run has ended a scenario stays as it is, but a time limit leaves that open.
        last = runs.curves.times[-1] if np.any(getattr(runs, "timed_out", False)) else end
        median, low, high = (
            np.append(values, values[-1])
            for values in (band.median, *((band.q05, band.q95) if alone else (band.q25, band.q75)))
        )
        label = f"{name} ({over})" if name else over
        series.append(Series(label, np.append(runs.curves.times, last), median, (low, high)))
    return Chart(
        title=_sentence_case(quantity),
        guide=f"The line is the median at each time, and the band holds the middle "
        f"{'90%' if alone else 'half'} of the runs that the legend counts.",
        x_label=_sentence_case(curves.time_unit),
        y_label=_sentence_case(curves.unit),
        y_percent=curves.unit.startswith("share"),
        series=trimmed(series),
    )


def _outcomes(named: list[tuple[str, Runs]]) -> list[Chart]:
    """How the runs vary in the first and the last of the outcomes that are not yes or no."""
    outcomes = [runs.outcomes() for _, runs in named]
    varying = [name for name in named[0][1].headline if not outcomes[0][name].is_chance]
    return [
        Chart(
            title=f"{outcomes[0][outcome].label}, run by run",
            guide="The share of runs at or below each value. A steep rise marks a common outcome, "
            "and a flat stretch one that hardly ever happens.",
            x_label=outcomes[0][outcome].label,
            y_label="Share of runs",
            y_percent=True,
            series=[
                _cumulative(name, own[outcome].counted)
                for (name, _), own in zip(named, outcomes, strict=True)
            ],
        )
        for outcome in dict.fromkeys(varying[:1] + varying[-1:])
    ]


def _cumulative(name: str, values: NDArray[Any]) -> Series:
    if not len(values):
        return Series(name, np.empty(0), np.empty(0))
    return Series(name, np.quantile(values, _QUANTILES, method="inverted_cdf"), _QUANTILES)


def _sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
