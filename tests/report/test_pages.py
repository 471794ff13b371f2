import re
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

import matplotlib
import networkx as nx
import numpy as np
import pytest

import kithnet as kn
from kithnet.cli.reading import Reading
from kithnet.cli.repeating import command_line
from kithnet.report.networks import comparison_page, measures_page
from kithnet.report.rendering import render_html
from kithnet.report.spreading import spreading_page
from kithnet.report.sweeps import sweep_page
from kithnet.spreading.processes import PROCESSES


def headings(page):
    return re.findall("<h3>(.*)</h3>", page)


def test_a_comparison_has_its_parts_in_order(pages):
    page = pages["comparison"]
    assert headings(page) == [
        "A synthetic network (growth)",
        "Degree distribution",
        "Clustering by degree",
        "Neighbour degree by degree",
        "Distances",
        "Outbreak size",
        "Epidemic curve",
    ]
    parts = ["aithful: the samples", "<table>", "<svg", "How the input was read", "<code>"]
    assert [page.index(part) for part in parts] == sorted(page.index(part) for part in parts)
    assert "<dt>Seed</dt>\n<dd><p>1</p>" in page


def test_pages_are_offline_name_nobody_and_keep_text_as_text(pages):
    for kind, page in pages.items():
        assert not re.search(r"person\d|https?:|<script|<link|<img|<i>|<b>\$|<x>", page)
        assert kind == "large" or "&lt;b&gt;$a_$ 山田.csv: &lt;i&gt;900 rows" in page
        assert "<span>&lt;x&gt;</span> <span>&amp;</span>" in page


def test_no_real_edge_is_drawn_unless_asked(real, results, karate):
    def drawn(page):
        return [drawing.sketch.part.edges.tolist() for drawing in page.drawings]

    edges, two_real = real.edges.tolist(), kn.compare(real, karate)
    sample = next(results["comparison"].samples()).edges.tolist()
    assert drawn(comparison_page([results["comparison"]], False)) == [sample]
    assert drawn(comparison_page([results["comparison"]], True)) == [edges, sample]
    assert drawn(comparison_page([two_real], False)) == []
    assert drawn(comparison_page([two_real], True)) == [edges, karate.edges.tolist()]
    assert drawn(measures_page(results["measures"], real, False)) == []
    assert drawn(measures_page(results["measures"], real, True)) == [edges]


def test_the_command_has_no_folder_and_no_name():
    reading = Reading(mutual=True, where="sender = 'ann'", header=False)
    line = command_line(
        "spread", Path("/home/ann/my log.csv"), reading=reading, start=["ann"], seed=0, json=False
    )
    assert line == (
        "kithnet spread 'my log.csv' --mutual --where CONDITION --no-header --start NAME --seed 0"
    )


def test_a_page_is_the_same_under_any_style_and_leaves_it_alone(results, real, pages, tmp_path):
    with matplotlib.rc_context({"axes.facecolor": "black", "font.size": 30}):
        before = dict(matplotlib.rcParams)
        kn.write_report(results["runs"], tmp_path / "p", network=real, command="kithnet <x> &")
        assert dict(matplotlib.rcParams) == before
    assert (tmp_path / "p").read_text(encoding="utf-8") == pages["runs"]


def test_the_largest_drawings_stay_under_two_megabytes():
    fullest = kn.grow(1500, edges=7000, seed=1)
    page = render_html(comparison_page([kn.compare(fullest, fullest)] * 4, True), None)
    assert page.count("All 1,500 nodes") == 3
    assert len(page.encode()) < 2_000_000


def test_a_part_of_a_large_network_is_captioned_so(pages):
    assert headings(pages["large"])[0] == "The network, in part"
    assert "a neighbourhood of 800 of the 30,000 nodes" in pages["large"]


def test_a_long_table_is_cut(results):
    page = sweep_page(results["sweep"])
    (finding,) = page.findings
    table = replace(finding.tables[0], rows=finding.tables[0].rows * 20_000)
    html = render_html(replace(page, findings=[replace(finding, tables=[table])], charts=[]), None)
    assert "99,700 rows are left out" in html
    assert len(html) < 500_000


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("graph", [nx.path_graph(2), nx.complete_graph(4), nx.empty_graph(3)])
def test_degenerate_networks_have_pages(graph, tmp_path):
    kn.write_report(graph, tmp_path / "page.html", draw_real=True)
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert len(headings(page)) == 7
    assert not re.search(r"\bnan\b", page)


def test_measures_alone_show_their_degrees(results, tmp_path):
    kn.write_report(results["measures"], tmp_path / "page.html")
    assert headings((tmp_path / "page.html").read_text("utf-8")) == ["Degree distribution"]


@pytest.mark.parametrize("process", PROCESSES)
def test_every_process_has_a_page(process, karate):
    runs = kn.spread(karate, resolve_name(PROCESSES[process])(), runs=10, seed=1)
    page = spreading_page(runs)
    assert page.findings[0].tiles
    assert len(page.charts) >= len(runs.curves.bands)
    for chart in page.charts[: len(runs.curves.bands)]:
        (series,) = chart.series
        assert series.x[-1] <= runs.curves.times[-1]
        assert series.label == runs.curves.over
        assert np.all((series.band[0] <= series.y + 1e-9) & (series.y <= series.band[1] + 1e-9))


@pytest.mark.parametrize(
    "command",
    [
        "measure {file}",
        "compare {file} {file}",
        "sweep --against {file} --hub 0:1:1 --runs 2",
        "spread sir {file} --start person7 --runs 10",
    ],
)
def test_commands_write_reports_and_plots(cli, real, command):
    kn.write(real, "private/real.csv")
    arguments = command.format(file=Path("private/real.csv").resolve()).split()
    done = cli(*arguments, "--report", "private/page.html", "--plot", "plot.svg")
    assert done.status == 0, done.err
    page = Path("private/page.html").read_text(encoding="utf-8")
    assert f"<span>kithnet</span> <span>{arguments[0]}" in page
    assert not re.search(r"private|person\d", page)
    assert Path("plot.svg").read_text(encoding="utf-8").startswith("<?xml")


def test_the_verdict_names_outcomes_that_differ_where_the_first_does_not():
    """All are reached on both networks, but far later on the ring."""
    sources = {"ring": nx.cycle_graph(40), "clique": nx.complete_graph(40)}
    scenarios = kn.spread_scenarios(sources, kn.SIR(transmission=1e6), runs=50, seed=1)
    (finding,) = spreading_page(scenarios).findings
    assert finding.headline == "Share reached: no clear difference, but other outcomes differ"
    assert "peak time" in finding.text


def test_the_verdict_spans_the_lowest_and_highest_of_all_sources():
    sources = {"clique": nx.complete_graph(40), "ladder": nx.ladder_graph(20)}
    plans = [None, kn.Immunize(0.1)]
    scenarios = kn.spread_scenarios(
        sources, kn.SIR(transmission=0.1), interventions=plans, runs=200, seed=1
    )
    (finding,) = spreading_page(scenarios).findings
    means = [runs.final_size.mean() for runs in scenarios]
    lowest, highest = (scenarios.names[means.index(end(means))] for end in (min, max))
    assert re.fullmatch(
        rf".*from \S+ \({re.escape(lowest)}\) to \S+ \({re.escape(highest)}\)", finding.headline
    )
