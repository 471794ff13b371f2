"""Reports and figures of any result. Matplotlib is loaded only once something is drawn."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from kithnet.errors import OutputError
from kithnet.io.safe import PathLike, whole_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from kithnet.network import NetworkLike
    from kithnet.report.page import Page

Result: TypeAlias = Any  # a network, a comparison or a list of them, a sweep, or spreading runs

_PLOT_FORMATS = (".png", ".svg", ".pdf")


def write_report(
    result: Result,
    path: PathLike,
    *,
    command: str | None = None,
    network: NetworkLike | None = None,
    draw_real: bool = False,
) -> None:
    """Write one offline HTML page about a network, a comparison, a sweep or spreading runs.

    The page holds no node's name, no folder, and no edge but those that kithnet drew.

    Args:
        command: Shown at the end, as the way to make the result again.
        network: The network behind the result. How it was read ends the page. `Measures` get
            most of their figures from it.
        draw_real: Also draw networks that may be real, without their labels.
    """
    from kithnet.report.rendering import render_html

    html = render_html(_page(result, network, draw_real), command)
    with whole_file(path) as draft:
        draft.write_text(html, encoding="utf-8", newline="\n")


def plot(result: Result, *, network: NetworkLike | None = None, draw_real: bool = False) -> Figure:
    """All the figures of a result's report on one Matplotlib figure."""
    from kithnet.report.rendering import draw_sheet

    page = _page(result, network, draw_real)
    return draw_sheet([*page.drawings, *page.charts])


def save_plot(
    result: Result, path: PathLike, *, network: NetworkLike | None = None, draw_real: bool = False
) -> None:
    """Save `plot(result)` as PNG, SVG or PDF, by the ending of `path`."""
    from kithnet.report.rendering import save_figure

    check_plot(path)
    figure = plot(result, network=network, draw_real=draw_real)
    with whole_file(path) as draft:
        save_figure(figure, draft, Path(path).suffix[1:].lower(), dpi=150)


def check_plot(path: PathLike | None) -> None:
    """Refuse a name that `save_plot` would, before the work starts."""
    if path is not None and Path(path).suffix.lower() not in _PLOT_FORMATS:
        raise OutputError(f"cannot save a plot as {path}: its name must end in .png, .svg or .pdf")


def _page(result: Result, network: NetworkLike | None, draw_real: bool) -> Page:
    from kithnet.measures import Measures, measure
    from kithnet.network import as_network
    from kithnet.report.networks import as_comparisons, comparison_page, measures_page
    from kithnet.report.page import reading_record
    from kithnet.report.spreading import spreading_page
    from kithnet.report.sweeps import sweep_page
    from kithnet.spreading.results import Runs
    from kithnet.spreading.scenarios import Scenarios
    from kithnet.sweeps import Sweep

    if comparisons := as_comparisons(result):
        return comparison_page(comparisons, draw_real)
    source = None if network is None else as_network(network)
    if isinstance(result, Measures):
        return measures_page(result, source, draw_real)
    if not isinstance(result, Sweep | Runs | Scenarios):
        source = as_network(result)
        return measures_page(measure(source), source, draw_real)
    page = sweep_page(result) if isinstance(result, Sweep) else spreading_page(result)
    return replace(page, record=[reading_record([source.origin] if source else []), *page.record])
