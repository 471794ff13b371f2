"""Turning a page into one offline HTML file, or its figures into one sheet."""

import io
import math
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import jinja2
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kithnet.report.charts import INK, Chart, shortened
from kithnet.report.drawing import Drawing
from kithnet.report.page import Page
from kithnet.tables import printable
from kithnet.version import __version__

_CHART_INCHES, _DRAWING_INCHES = (4.6, 3.1), (5.4, 4.6)
_SHEET_INCHES = 5.0, 3.7
_SETTINGS_IN_USE = threading.Lock()


def render_html(page: Page, command: str | None) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("kithnet.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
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
    figure = Figure((width * columns, height * rows), layout="constrained")
    for place, panel in enumerate(panels, 1):
        draw_titled(panel, figure.add_subplot(rows, columns, place))
    return figure


def draw_titled(panel: Chart | Drawing, ax: Axes) -> None:
    panel.draw(ax)
    title = shortened(panel.title, 48)
    ax.set_title(title, loc="left", color=INK, fontsize=11, weight="bold", parse_math=False)


@contextmanager
def _page_settings() -> Iterator[None]:
    """A page looks the same under any user's style, and its text is set by the browser.

    Matplotlib takes SVG options only from its global settings, which are put back afterwards.
    """
    settings = {"svg.fonttype": "none", "svg.hashsalt": "kithnet"}
    with _SETTINGS_IN_USE, matplotlib.style.context(["default", settings]):  # noqa: SIM117
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            yield


def _svg(panel: Chart | Drawing) -> str:
    # Fixed margins spare the second pass that a layout engine needs.
    if isinstance(panel, Chart):
        figure, frame = Figure(_CHART_INCHES), (0.16, 0.15, 0.815, 0.82)
    else:
        figure, frame = Figure(_DRAWING_INCHES), (0.01, 0.01, 0.98, 0.98)
    panel.draw(figure.add_axes(frame))
    text = io.StringIO()
    figure.savefig(text, format="svg", transparent=True)
    return _compact(text.getvalue())


def _compact(svg: str) -> str:
    """Drop what a page has no use for: the preamble, names of groups, and invisible precision."""
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<metadata>.*?</metadata>|<style.*?</style>", "", svg, flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)
    svg = re.sub(r' xmlns(:\w+)?="[^"]*"(?=[^<>]*>)', "", svg)
    return re.sub(r"<(?:path|use) [^>]*>", lambda tag: re.sub(r"(\.\d\d)\d+", r"\1", tag[0]), svg)
