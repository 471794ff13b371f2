"""The page about runs of a spreading process, in one scenario or several."""

from dataclasses import replace
from typing import Any

import numpy as np

from kithnet.report.charts import MOST_SERIES, Chart, Series, trimmed
from kithnet.report.page import Finding, Page, Tile
from kithnet.spreading.results import Runs
from kithnet.spreading.scenarios import Scenarios

_MOST_TILES = 4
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
    )


def _alone(runs: Runs) -> Finding:
    outcomes, estimates = runs.outcomes(), runs.estimates()
    shown = [name for name in runs.headline if len(outcomes[name].counted)][:_MOST_TILES]
    tiles = [Tile(outcomes[name].label, *estimates[name].cells()) for name in shown]
    return Finding(
        headline=f"{tiles[0].label}: {tiles[0].value} on average" if tiles else "No outcome",
        text=f"{runs.setting.title()}: {runs.setting.method()} Below are the means over runs, "
        "each with its 95% confidence interval.",
        tiles=tiles,
    )


def _side_by_side(scenarios: Scenarios[Any]) -> Finding:
    name, names = scenarios[0].headline[0], scenarios.names
    what = scenarios[0].outcomes()[name].label
    means = [runs.estimates()[name] for runs in scenarios]
    order = np.argsort([estimate.mean for estimate in means], kind="stable")
    changes = [change[name] for change in scenarios.changes()[1:]]
    clear = sum(change.low > 0 or change.high < 0 for change in changes)
    low, high = (f"{means[place].cells()[0]} ({names[place]})" for place in order[[0, -1]])
    return Finding(
        headline=f"{what} runs from {low} to {high}",
        text=f"Against the first scenario ({names[0]}), the difference is larger than chance would "
        f"explain in {clear:,} of {len(changes):,}. Each mean has its 95% confidence interval.",
        tiles=[Tile(n, *mean.cells()) for n, mean in zip(names[:MOST_SERIES], means, strict=False)],
    )


def _course(quantity: str, named: list[tuple[str, Runs]]) -> Chart:
    curves, alone = named[0][1].curves, len(named) == 1
    end = max(runs.curves.times[-1] for _, runs in named)
    series = []
    for name, runs in named:
        band = runs.curves.bands[quantity]
        # After its last run has ended, a scenario stays as it is.
        median, low, high = (
            np.append(values, values[-1])
            for values in (band.median, *((band.q05, band.q95) if alone else (band.q25, band.q75)))
        )
        series.append(Series(name, np.append(runs.curves.times, end), median, (low, high)))
    over = curves.over if alone else "; ".join(runs.curves.over for _, runs in named)
    return Chart(
        title=_sentence_case(quantity),
        guide=f"The line is the median at each time, and the band holds the middle "
        f"{'90%' if alone else 'half'} of the runs ({over}).",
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
                Series(name, np.quantile(values, _QUANTILES, method="inverted_cdf"), _QUANTILES)
                for (name, _), own in zip(named, outcomes, strict=True)
                if len(values := own[outcome].counted)
            ],
        )
        for outcome in dict.fromkeys(varying[:1] + varying[-1:])
    ]


def _sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
