import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import kithnet as kn
from kithnet.measures import PAPER_MEASURES
from kithnet.runtime.streams import child_seed


def test_each_row_is_the_mean_and_standard_error_of_its_cell():
    result = kn.sweep([40, 60], mean_degree=4, hub=np.array([0, 1]), runs=3, seed=1)
    assert (len(result.frame), result.varied) == (4 * 6, ("nodes", "hub"))
    grown = [kn.grow(60, edges=120, hub=0, seed=child_seed(1, 2, run)) for run in range(3)]
    for name in PAPER_MEASURES:
        values = [kn.measure_some(network, [name])[name] for network in grown]
        row = result.frame.filter(nodes=60, hub=0, measure=name).row(0, named=True)
        assert (row["edges"], row["runs"]) == (120, 3)
        assert row["mean"] == pytest.approx(np.mean(values))
        assert row["standard_error"] == pytest.approx(np.std(values, ddof=1) / 3**0.5)


def test_an_executor_gives_the_same_table_from_the_recorded_seed():
    local = kn.sweep(50, mean_degree=[3, 5], runs=2)
    with ThreadPoolExecutor(3) as pool:
        again = kn.sweep(50, mean_degree=[3, 5], runs=2, seed=local.seed, executor=pool)
    assert again.frame.equals(local.frame)


def test_an_undefined_measure_is_null():
    result = kn.sweep(5, mean_degree=4, runs=1, seed=1)
    assert result.frame.filter(measure="tail_index").select("mean", "runs").row(0) == (None, 0)
    assert result.frame["standard_error"].null_count() == 6
    assert "undefined" in str(result)


def test_cells_within_five_percent_of_a_network_are_marked(karate):
    result = kn.sweep(against=karate, friend=[0, 0.7], runs=3, seed=1)
    frame = result.frame
    assert set(frame.select("nodes", "edges").rows()) == {(34, 78)}
    assert frame.filter(measure="clustering")["real"][0] == pytest.approx(0.5706, abs=1e-4)
    assert frame["matched"].equals((frame["mean"] / frame["real"] - 1).abs() <= 0.05)
    assert 0 < frame["matched"].sum() == str(result).count(" *") < len(frame)


def test_published_figures_may_stand_for_the_network():
    result = kn.sweep(against=kn.Targets(nodes=835, edges=2223, path_length=3.7), runs=2, seed=1)
    assert result.frame["matched"].to_list() == [True] + [False] * 5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mean_degree": None}, "needs nodes and mean_degree"),
        ({"hub": []}, "hub has no values"),
        ({"hub": [0.5, 2]}, "hub .* not 2"),
        ({"hub": [0.5, 0.5]}, "hub has 0.5 twice"),
        ({"friend": "0:1:0.1"}, "not '0:1:0.1'"),
        ({"runs": 0}, "runs .* not 0"),
        ({"nodes": range(100, 200_100)}, "at most 1,000,000 networks, not 2,000,000"),
    ],
)
def test_an_impossible_grid_is_refused(options, message):
    with pytest.raises(kn.ParameterError, match=message):
        kn.sweep(**{"nodes": 50, "mean_degree": 4} | options)


GRID = ("sweep", "--nodes", 30, "--mean-degree", 4, "--runs", 1)


def test_the_command_takes_ranges_and_lists_and_prints_what_it_writes(cli):
    printed = json.loads(cli(*GRID, "--hub", "0:0.3:0.1,1", "--json", "-o", "grid.csv").out)
    expected = kn.sweep(30, mean_degree=4, hub=[0, 0.1, 0.2, 0.3, 1], runs=1, seed=printed["seed"])
    assert printed["rows"] == expected.frame.to_dicts()
    assert pl.read_csv("grid.csv")["mean"].equals(expected.frame["mean"])


@pytest.mark.parametrize("text", ["1:2", "a", "1:0:1", "0:1:0", "nan", "0:1:1e-9", ""])
def test_the_command_names_a_bad_range(cli, text):
    outcome = cli(*GRID, "--hub", text)
    assert (outcome.status, "--hub" in outcome.err, text in outcome.err) == (2, True, True)


def test_the_command_reads_a_real_network_and_never_replaces_it(cli, karate):
    kn.write(karate, "club.csv")
    before = Path("club.csv").read_bytes()
    assert "Within 5%" in cli("sweep", "--against", "club.csv", "--runs", 2).out
    assert cli("sweep", "--against", "club.csv", "-o", "club.csv").status == 2
    assert Path("club.csv").read_bytes() == before


def test_the_command_refuses_reading_options_without_a_network(cli):
    assert "--against" in cli(*GRID, "--mutual").err
