"""Turning a page into one offline HTML file, or its figures into one sheet."""

import io
import math
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import jinja2
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kithnet.report.charts import INK, Chart, shortened
from kithnet.report.drawing import Drawing
from kithnet.report.page import Page
from kithnet.tables import Table, printable
from kithnet.version import __version__

_CHART_INCHES, _DRAWING_INCHES = (4.6, 2.9), (5.4, 4.6)
_SHEET_INCHES = 5.2, 4.0
_MOST_ROWS = 300
_SETTINGS_IN_USE = threading.Lock()


class NotebookFigure(Figure):
    """A figure that a notebook shows even though pyplot has not been set up."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        save_figure(self, image, "png")
        return image.getvalue()


def render_html(page: Page, command: str | None) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("kithnet.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["html"] = _table_html
    with _page_settings():
        drawings = [(drawing, _svg(drawing)) for drawing in page.drawings]
        charts = [(chart, _svg(chart)) for chart in page.charts]
    return environment.get_template("page.html").render(
        page=page, drawings=drawings, charts=charts, command=command, version=__version__
    )


def draw_sheet(panels: Sequence[Chart | Drawing]) -> Figure:
    """All the panels in a grid, on a figure that pyplot knows nothing of."""
    columns = 2 if len(panels) == 4 else min(len(panels), 3 + (len(panels) in (7, 8)))
    rows = math.ceil(len(panels) / columns)
    width, height = _SHEET_INCHES
    figure = NotebookFigure((width * columns, height * rows))
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.15)
    for place, panel in enumerate(panels, 1):
        draw_titled(panel, figure.add_subplot(rows, columns, place))
    return figure


def draw_titled(panel: Chart | Drawing, ax: Axes) -> None:
    panel.draw(ax)
    title = shortened(panel.title, 48)
    pad = 8 + (panel.legend_points if isinstance(panel, Chart) else 0)
    ax.set_title(
        title, loc="left", pad=pad, color=INK, fontsize=11, weight="bold", parse_math=False
    )


def save_figure(figure: Figure, target: Path | IO[Any], format: str, **options: Any) -> None:
    """Save without a warning for each letter of a file's name that the font lacks."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure.savefig(target, format=format, **options)


def _table_html(table: Table) -> str:
    """A table of any length, cut in the middle to keep the page small."""
    rows, kept = table.rows, _MOST_ROWS // 2
    if len(rows) > _MOST_ROWS:
        rows = [*rows[:kept], [f"{len(rows) - 2 * kept:,} rows are left out here"], *rows[-kept:]]
    return replace(table, rows=rows, footnotes=table.footnotes[:_MOST_ROWS])._repr_html_()


@contextmanager
def _page_settings() -> Iterator[None]:
    """A page looks the same under any user's style, and its text is set by the browser.

    Matplotlib takes SVG options only from its global settings, which are put back afterwards.
    """
    settings = {"svg.fonttype": "none", "svg.hashsalt": "kithnet"}
    with _SETTINGS_IN_USE, matplotlib.style.context(["default", settings]):
        yield


def _svg(panel: Chart | Drawing) -> str:
    if isinstance(panel, Drawing):
        figure = Figure(_DRAWING_INCHES)
        panel.draw(figure.add_axes((0.01, 0.01, 0.98, 0.98)))
    else:
        width, height = _CHART_INCHES[0], _CHART_INCHES[1] + panel.legend_points / 72
        figure = Figure((width, height))
        ax = figure.add_subplot()
        panel.draw(ax)
        # Margins reckoned in inches spare the second pass that a layout engine needs.
        digits = max((len(label.get_text()) for label in ax.get_yticklabels()), default=0)
        left, top = 0.32 + 0.09 * max(digits, 4), _CHART_INCHES[1] - 0.08
        figure.subplots_adjust(left / width, 0.46 / height, 0.96, top / height)
    text = io.StringIO()
    save_figure(figure, text, "svg", transparent=True)
    return _compact(text.getvalue())


def _compact(svg: str) -> str:
    """Drop what a page has no use for: the preamble, names of groups, and invisible precision."""
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", svg, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"(?=[^<>]*>)', "", svg)
    return re.sub(r"<(?:path|use) [^>]*>", lambda tag: re.sub(r"(\.\d\d)\d+", r"\1", tag[0]), svg)
