import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

import kithnet as kn
from kithnet.network import as_network
from kithnet.report.charts import Series, trimmed
from kithnet.report.layout import lay_out

TAILED_TRIANGLE = nx.Graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4)])


@pytest.mark.parametrize(
    ("plot", "points"),
    [
        (kn.plot_degree_distribution, {1: 1, 2: 4 / 5, 3: 1 / 5}),
        (kn.plot_clustering_by_degree, {2: 2 / 3, 3: 1 / 3}),
        (kn.plot_neighbor_degree_by_degree, {1: 2, 2: 7 / 3, 3: 2}),
        (kn.plot_distances, {1: 0.5, 2: 0.3, 3: 0.2}),
        (kn.plot_outbreak_sizes, {0: 1 / 5, 1: 1}),
        (kn.plot_epidemic_curve, {0: 1 / 5}),
    ],
)
def test_figures_draw_the_right_points_on_given_axes(plot, points):
    figure = Figure()
    assert plot(TAILED_TRIANGLE, ax=figure.add_subplot()) is figure
    (line,) = figure.axes[0].lines
    drawn = dict(line.get_xydata())
    assert {x: drawn[x] for x in points} == pytest.approx(points)


def test_the_band_runs_from_the_lowest_sample_to_the_highest(results):
    comparison = results["comparison"]
    (ax,) = kn.plot_outbreak_sizes(comparison).axes
    row = comparison["outbreak_size_0.2"]
    assert [dict(line.get_xydata())[0.2] for line in ax.lines] == pytest.approx(
        [row.real, row.mean]
    )
    corners = ax.collections[0].get_paths()[0].vertices
    assert set(corners[corners[:, 0] == 0.2, 1]) == {min(row.values), max(row.values)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_plots_are_saved_by_their_ending(real, tmp_path, name, start):
    sources = {"$a_$ 山田": real, "_b": real}
    kn.save_plot(kn.spread_scenarios(sources, kn.SIR(), runs=10, seed=1), tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_figures_leave_pyplot_and_its_settings_alone():
    code = """if True:
        import sys, matplotlib, kithnet as kn
        before = matplotlib.rcParams.copy()
        figure = kn.plot_network(kn.Network.from_edges([(0, 1), (1, 2)]))
        assert figure._repr_png_().startswith(b"\\x89PNG")
        assert "matplotlib.pyplot" not in sys.modules
        assert dict.__eq__(matplotlib.rcParams, before)
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_layout_keeps_cliques_apart_and_nodes_distinct():
    network = as_network(nx.ring_of_cliques(6, 8))
    positions = lay_out(network, np.zeros(48, np.int32))
    distances = np.linalg.norm(positions[:, None] - positions, axis=2)
    together = np.arange(48)[:, None] // 8 == np.arange(48) // 8
    assert distances[together].mean() < distances[~together].mean() / 3
    assert distances[~np.eye(48, dtype=bool)].min() > 0.01
    assert np.linalg.norm(positions, axis=1).max() == pytest.approx(1)


def test_a_flat_tail_is_trimmed_and_a_flat_curve_kept():
    x = np.arange(100.0)
    assert trimmed([Series("", x, np.minimum(x, 11))])[0].x[-1] == pytest.approx(11)
    assert trimmed([Series("", x, x)])[0].x[-1] == 99
    assert trimmed([Series("", x, np.ones(100))])[0].x[-1] == 99


@pytest.mark.parametrize("draw", [kn.plot, kn.plot_distances])
def test_a_list_holds_comparisons_only(draw, real):
    for subjects in ([], [real, real]):
        with pytest.raises(kn.ParameterError, match="must hold comparisons"):
            draw(subjects)


def test_a_network_without_nodes_has_no_page():
    with pytest.raises(kn.ParameterError, match="nodes must be at least 1"):
        kn.plot(kn.Network.from_edges([], nodes=0))
