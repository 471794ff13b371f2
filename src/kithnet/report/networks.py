"""Pages and charts about networks: one that was measured, or a real one beside others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kithnet.checks import check_count
from kithnet.comparison import wording
from kithnet.comparison.lines import INITIAL_SHARE, Line, at_least, telling_epidemic, trace
from kithnet.comparison.result import Comparison
from kithnet.comparison.sketches import sketch
from kithnet.errors import ParameterError
from kithnet.measures import Curve, Measures
from kithnet.network import Network, Origin
from kithnet.report.charts import Chart, Series, trimmed
from kithnet.report.drawing import Drawing
from kithnet.report.page import Finding, Page, Tile, reading_record
from kithnet.spreading.processes.sir import SIR
from kithnet.tables import format_number

CHARTS = {
    "degrees": Chart(
        title="Degree distribution",
        guide="How many ties people have, on log axes. The further the curve stretches to the "
        "right, the larger the hubs; a power law would be a straight line.",
        x_label="Degree (number of ties)",
        y_label="Nodes with at least this degree",
        x_scale="log",
        y_scale="log",
        y_percent=True,
    ),
    "clustering": Chart(
        title="Clustering by degree",
        guide="The chance that two of a person's contacts know each other. It usually falls "
        "with degree, because hubs bridge separate circles.",
        x_label="Degree",
        y_label="Mean clustering",
        x_scale="log",
    ),
    "neighbors": Chart(
        title="Neighbour degree by degree",
        guide="How well connected a person's contacts are. A rising curve means that hubs link "
        "to hubs, and a falling one that they link to the fringe.",
        x_label="Degree",
        y_label="Mean degree of neighbours",
        x_scale="log",
    ),
    "distances": Chart(
        title="Distances",
        guide="How many steps lie between two people who can reach each other. An early, narrow "
        "peak is the mark of a small world.",
        x_label="Distance (steps)",
        y_label="Share of pairs",
        x_scale="count",
        y_percent=True,
    ),
    "outbreaks": Chart(
        title="Outbreak size",
        guide="The mean share that an infection reaches from one random person, when each tie "
        "passes it on with chance T. Epidemics become possible where the curve lifts off.",
        x_label="Transmissibility T",
        y_label="Share of nodes reached",
        y_percent=True,
    ),
    "epidemic": Chart(
        title="Epidemic curve",
        guide="The mean share that is infectious as an SIR epidemic runs its course, from "
        f"{INITIAL_SHARE:.0%} of people at a transmission rate of {{rate:g}} a tie. Look at the "
        "height and the time of the peak.",
        x_label="Time (mean infectious periods)",
        y_label="Share infectious",
        y_percent=True,
    ),
}
_UNDEFINED_BEYOND = ("clustering", "neighbors")  # the other curves are zero past their end
_MOST_POINTS = 300
_MOST_DRAWINGS = 3  # each may take 400 KB
_BAND = (
    "Black is the real network. A coloured line is the mean of the networks compared with it, and "
    "its band runs from their lowest value to their highest. The closer to the black, the better."
)
_OTHER_SIZE = " The sizes differ, though, and distances rightly grow with size."
_WITHHELD = "Nothing read from a file is drawn, as it may hold real ties; --draw-real draws it."


def as_comparisons(subject: object) -> list[Comparison]:
    """A comparison or a list of them as a list, which is empty for any other single thing."""
    if not isinstance(subject, list):
        return [subject] if isinstance(subject, Comparison) else []
    if not subject or not all(isinstance(each, Comparison) for each in subject):
        raise ParameterError("a list must hold comparisons; kithnet.compare makes one of networks")
    return subject


def compared_chart(name: str, comparisons: Sequence[Comparison]) -> Chart:
    real = comparisons[0].real
    if name not in real.lines:
        raise ParameterError("this comparison was made without figures")
    series = [replace(_series(name, "Real", [real.lines[name]]), real=True)]
    for comparison in comparisons:
        lines = [other.lines[name] for other in comparison.others]
        series.append(_series(name, wording.others_name(comparison), lines))
    return _chart(name, series, real.epidemic)


def network_chart(name: str, network: Network) -> Chart:
    if not network.edge_count:
        return _chart(name, [], SIR())
    epidemic = telling_epidemic(network)
    return _chart(name, [_series(name, "", [trace(name, network, epidemic)])], epidemic)


def comparison_page(comparisons: Sequence[Comparison], draw_real: bool) -> Page:
    real = comparisons[0].real
    named = [(_drawing_name(c), c.others[0]) for c in comparisons if draw_real or c.is_synthetic]
    named = [("The real network", real)] * draw_real + named
    drawings = [Drawing(name, p.sketch) for name, p in named if p.sketch][:_MOST_DRAWINGS]
    read = [real, *(other for c in comparisons for other in c.others)]
    return Page(
        kind="Real against synthetic" if comparisons[0].is_synthetic else "Comparison",
        title=real.origin.name or "A real network",
        findings=[_finding(comparison, len(comparisons) > 1) for comparison in comparisons],
        drawings=drawings,
        charts_title="Structure and spreading",
        charts_guide=_BAND + _OTHER_SIZE * (not all(c.same_size for c in comparisons)),
        charts=[compared_chart(name, comparisons) for name in CHARTS],
        record=[
            reading_record(portrait.origin for portrait in read),
            ("Model", [c.model.summary() for c in comparisons if c.model]),
            ("Seed", list({str(c.seed): 0 for c in comparisons if c.model})),
            ("Drawing", [] if drawings else [_WITHHELD]),
        ],
    )


def measures_page(measures: Measures, network: Network | None, draw_real: bool) -> Page:
    """Without the network, the only figure is of the degrees that the measures hold."""
    check_count("nodes", measures.nodes, 1)
    origin = Origin() if network is None else network.origin
    may_draw = draw_real or origin.seed is not None
    if network is None:
        degrees, counts = np.array([*measures.degree_distribution.items()]).reshape(-1, 2).T
        line = at_least(Curve(degrees, counts / counts.sum()))
        charts = [replace(CHARTS["degrees"], series=[_series("degrees", "", [line])])]
    else:
        charts = [network_chart(name, network) for name in CHARTS]
    return Page(
        kind="Measures",
        title=origin.name or "A network",
        findings=[_description(measures)],
        drawings=[Drawing("The network", sketch(network))] if network and may_draw else [],
        charts_title="Structure and spreading",
        charts=charts,
        record=[
            reading_record([origin]),
            ("Seed", [str(measures.seed)]),
            ("Drawing", [_WITHHELD] if network and not may_draw else []),
        ],
    )


def _chart(name: str, series: list[Series], epidemic: SIR) -> Chart:
    guide = CHARTS[name].guide.format(rate=epidemic.transmission)
    series = trimmed(series) if name == "epidemic" and series else series
    return replace(CHARTS[name], guide=guide, series=series)


def _series(name: str, label: str, lines: list[Line]) -> Series:
    """The mean of the lines, in a band from the lowest to the highest."""
    lines = [line for line in lines if len(line.x)]
    if not lines:
        return Series(label, np.empty(0), np.empty(0))
    x = np.unique(np.concatenate([line.x for line in lines], dtype=np.float64))
    if len(x) > _MOST_POINTS:
        x = np.linspace(x[0], x[-1], _MOST_POINTS)
    beyond = np.nan if name in _UNDEFINED_BEYOND else 0
    values = np.array([np.interp(x, *line, left=beyond, right=beyond) for line in lines])
    band = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
    return Series(label, x, np.nanmean(values, axis=0), band if len(lines) > 1 else None)


def _drawing_name(comparison: Comparison) -> str:
    name = comparison.others[0].origin.name
    return f"A synthetic network ({name})" if comparison.is_synthetic else name or "Another network"


def _finding(comparison: Comparison, named: bool) -> Finding:
    several = len(comparison.others) > 1
    who = "the samples" if several else "the sample"
    if named or not comparison.is_synthetic:
        who = wording.others_name(comparison)
    verb = ("behave", "behaves") if comparison.faithful else ("differ", "differs")
    return Finding(
        headline=f"{wording.headline(comparison)}: {who} {verb[not several]} "
        f"{'like' if comparison.faithful else 'from'} the real network",
        text=wording.explanation(comparison),
        good=comparison.faithful,
        tiles=[
            Tile(f"Gap in {c.label}", c.difference, f"limit {c.limit}", c.passed)
            for c in comparison.checks
        ],
        tables=[comparison.table()],
    )


def _description(measures: Measures) -> Finding:
    """What kind of network it is, by the paper's comparison with a random graph."""
    length, clustering = measures.path_length or 0, measures.clustering or 0
    clustered = clustering / (measures.random_clustering or 1)
    short = length <= 2 * (measures.random_path_length or 0)
    if measures.components == 1:
        whole = "It is connected."
    else:
        share = measures.largest_component_nodes / measures.nodes
        whole = (
            f"The largest of its {measures.components:,} components has {share:.1%} of the nodes."
        )
    kind = {
        (True, True): "A small world: close circles, yet short paths",
        (True, False): "Close circles, but long paths",
        (False, True): "Short paths, but no more clustered than chance would roughly give",
        (False, False): "Long paths, and no more clustered than chance would roughly give",
    }[clustered >= 2, short]
    return Finding(
        headline=kind,
        text=f"{whole} People have {measures.mean_degree:.3g} ties on average and at most "
        f"{measures.max_degree:,}, and are on average {length:,.2f} steps apart. "
        f"Clustering is {format_number(clustered, 2)} times that of an equally dense random graph.",
        tiles=[
            Tile("Nodes", format_number(measures.nodes)),
            Tile("Edges", format_number(measures.edges)),
            Tile("Path length L", format_number(length, 3)),
            Tile("Clustering C", format_number(clustering, 3)),
        ],
        tables=[replace(measures.table(), title="All measures")],
    )
