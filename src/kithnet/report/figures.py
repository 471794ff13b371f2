"""The report's figures, one at a time. Each returns a Matplotlib figure, or draws on `ax`.

They take a network, or a comparison (or a list of them) for real beside synthetic.
"""

from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kithnet.checks import check_count
from kithnet.comparison.result import Comparison
from kithnet.comparison.sketches import sketch
from kithnet.network import NetworkLike, as_network
from kithnet.report.charts import Chart
from kithnet.report.drawing import Drawing
from kithnet.report.networks import as_comparisons, compared_chart, network_chart
from kithnet.report.rendering import draw_sheet, draw_titled

Subject = NetworkLike | Comparison | list[Comparison]


def plot_network(network: NetworkLike, *, ax: Axes | None = None) -> Figure:
    """Draw a network without its labels, or a part of a large one."""
    network = as_network(network)
    check_count("nodes", network.node_count, 1)
    return _show(Drawing(network.origin.name or "Network", sketch(network)), ax)


def plot_degree_distribution(subject: Subject, *, ax: Axes | None = None) -> Figure:
    """The share of nodes with at least each degree, on log axes."""
    return _show(_chart("degrees", subject), ax)


def plot_clustering_by_degree(subject: Subject, *, ax: Axes | None = None) -> Figure:
    """Mean clustering in ranges of degree."""
    return _show(_chart("clustering", subject), ax)


def plot_neighbor_degree_by_degree(subject: Subject, *, ax: Axes | None = None) -> Figure:
    """The mean degree of neighbours, in ranges of degree."""
    return _show(_chart("neighbors", subject), ax)


def plot_distances(subject: Subject, *, ax: Axes | None = None) -> Figure:
    """The share of pairs at each distance."""
    return _show(_chart("distances", subject), ax)


def plot_outbreak_sizes(subject: Subject, *, ax: Axes | None = None) -> Figure:
    """Mean outbreak size against transmissibility."""
    return _show(_chart("outbreaks", subject), ax)


def plot_epidemic_curve(subject: Subject, *, ax: Axes | None = None) -> Figure:
    """The share that is infectious over the course of an SIR epidemic."""
    return _show(_chart("epidemic", subject), ax)


def _chart(name: str, subject: Subject) -> Chart:
    if comparisons := as_comparisons(subject):
        return compared_chart(name, comparisons)
    return network_chart(name, as_network(subject))


def _show(panel: Chart | Drawing, ax: Axes | None) -> Figure:
    if ax is None:
        return draw_sheet([panel])
    draw_titled(panel, ax)
    return cast(Figure, ax.get_figure(root=True))
