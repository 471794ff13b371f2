"""Line charts with bands: what one holds, and how it is drawn."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from kithnet.arrays import Floats
from kithnet.tables import printable

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

    Handle = Artist | tuple[Artist, ...]

Scale = Literal["linear", "log", "count"]

INK, MUTED, RULE = "#1c2430", "#566070", "#e3e6eb"
# Okabe and Ito's colour-blind-safe set, without the yellow that vanishes on white.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_DASHES = ("-", (0, (5, 1.5)), (0, (1, 1.2)), (0, (5, 1.5, 1, 1.5)), (0, (2.5, 2.5)))  # for print
MOST_SERIES = 12
_LEGEND_LETTERS, _LEGEND_ROW_POINTS = 52, 13.2


@dataclass(frozen=True, eq=False)
class Series:
    label: str
    x: Floats
    y: Floats
    band: tuple[Floats, Floats] | None = None
    real: bool = False
    """Real data is drawn in black, on top of the rest."""


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    guide: str
    """A sentence or two on how to read it."""
    x_label: str
    y_label: str
    series: Sequence[Series] = ()
    x_scale: Scale = "linear"
    y_scale: Scale = "linear"
    y_percent: bool = False
    from_zero: bool = True
    """Whether a y axis that is not logarithmic starts at zero."""

    @property
    def legend_points(self) -> float:
        """The height that the legend takes above the axes."""
        rows = math.ceil(len(self.series) / self._legend_columns)
        return _LEGEND_ROW_POINTS * rows if any(self._labels) else 0

    @property
    def _labels(self) -> list[str]:
        return [shortened(series.label, _LEGEND_LETTERS - 6) for series in self.series]

    @property
    def _legend_columns(self) -> int:
        """One row if all fit in it. A line's sample and the gaps take the room of six letters."""
        widths = [len(label) + 6 for label in self._labels] or [1]
        return len(widths) if sum(widths) <= _LEGEND_LETTERS else _LEGEND_LETTERS // max(widths)

    def draw(self, ax: Axes) -> None:
        """Everything but the title, styled on the axes alone so that no setting is touched."""
        shown = [series for series in self.series if np.isfinite(series.y).any()]
        _dress(ax, self.x_label, self.y_label)
        if not shown or (self.y_scale == "log" and not any(np.nanmax(s.y) for s in shown)):
            ax.set(xticks=[], yticks=[])
            ax.text(0.5, 0.5, "Undefined here", ha="center", color=MUTED, transform=ax.transAxes)
            return
        ax.set_xscale("log" if self.x_scale == "log" else "linear")
        ax.set_yscale("log" if self.y_scale == "log" else "linear")
        others = [series for series in self.series if not series.real]
        lines = [
            _line(ax, series, None if series.real else others.index(series))
            for series in self.series
        ]
        if self.y_scale == "log":  # a band that reaches zero would stretch the axis without end
            heights = np.concatenate([series.y[series.y > 0] for series in shown])
            ax.set_ylim(heights.min() / 1.6, heights.max() * 1.6)
        elif self.from_zero:
            top = ax.dataLim.y1 if ax.dataLim.y1 > 0 else 1
            ax.set_ylim(-0.02 * top, 1.08 * top)
        _ticks(ax.xaxis, self.x_scale)
        _ticks(ax.yaxis, self.y_scale, self.y_percent)
        if self.legend_points:
            _legend(ax, lines, self._labels, self._legend_columns)


def trimmed(series: Sequence[Series]) -> list[Series]:
    """Curves over time, without the long tail in which nothing visible happens any more."""
    parts = [np.array([each.y, *(each.band or ())]) for each in series]
    visible = 0.005 * max(np.ptp(part) for part in parts)
    moving = [(np.abs(part - part[:, -1:]) > visible).any(axis=0) for part in parts]
    end = 1.1 * max(each.x[on].max(initial=0) for each, on in zip(series, moving, strict=True))
    if not end:
        return list(series)
    cut = []
    for each, part in zip(series, parts, strict=True):
        x = np.append(each.x[each.x < end], min(end, each.x[-1]))
        y, *band = (np.interp(x, each.x, values) for values in part)
        cut.append(replace(each, x=x, y=y, band=(band[0], band[1]) if band else None))
    return cut


def _dress(ax: Axes, x_label: str, y_label: str) -> None:
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(MUTED)
    ax.tick_params(length=0, pad=4, labelsize=9.5, labelcolor=MUTED)
    ax.grid(color=RULE, linewidth=0.7)
    ax.set_axisbelow(True)
    ax.set_xlabel(x_label, color=INK, fontsize=10)
    ax.set_ylabel(y_label, color=INK, fontsize=10)


def _line(ax: Axes, series: Series, index: int | None) -> Handle:
    """Draw a series in the style of its place, or as real data; return its legend handle."""
    color = INK if index is None else COLORS[index % len(COLORS)]
    if index is None and len(series.x) <= (60 if series.band is None else 1):
        style = {"linewidth": 0.8, "marker": "o", "markersize": 3.6, "zorder": 3}
    elif index is None:
        style = {"linewidth": 1.4, "linestyle": (0, (2.5, 1.5)), "zorder": 3}
    else:
        style = {"linewidth": 2, "linestyle": _DASHES[index % len(_DASHES)]}
        style |= {"marker": "s", "markersize": 7} if len(series.x) == 1 else {}
    y = np.where(series.y > 0, series.y, np.nan) if ax.get_yscale() == "log" else series.y
    (line,) = ax.plot(series.x, y, color=color, **style)  # type: ignore[arg-type]
    if series.band is None:
        return line
    return ax.fill_between(
        series.x, *series.band, color=color, alpha=0.1 if index is None else 0.2, linewidth=0
    ), line


def _ticks(axis: Axis, scale: Scale, percent: bool = False) -> None:
    from matplotlib import ticker

    axis.set_minor_locator(ticker.NullLocator())
    if scale == "log":
        low, high = axis.get_view_interval()
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 150 * low else (1,)))
    else:
        axis.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10], integer=scale == "count"))
    axis.set_major_formatter(lambda at, _: f"{100 * at:z,.6g}%" if percent else f"{at:z,.8g}")


def _legend(ax: Axes, handles: list[Handle], labels: list[str], columns: int) -> None:
    """Above the axes, where it hides no data."""
    legend = ax.legend(
        handles,
        labels,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=columns,
        fontsize=9.5,
        labelcolor=INK,
        labelspacing=0.3,
        columnspacing=1.2,
        handletextpad=0.5,
        borderpad=0,
        borderaxespad=0.3,
        frameon=False,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # a file's name may hold dollar signs


def shortened(label: str, longest: int) -> str:
    """A user's label, cut in the middle to fit a figure."""
    label, half = printable(label), longest // 2
    return label if len(label) <= longest else f"{label[: half - 1]}…{label[-half:]}"
