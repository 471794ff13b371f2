import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def pieces(cli):
    Path("pieces.csv").write_text("source,target\na,b\nb,c\nd,e\n")
    return "pieces.csv"


def test_the_table_counts_the_components(cli, pieces):
    done = cli("measure", pieces)
    assert done.status == 0
    assert "1.250  within each of 2 components" in done.out


def test_json_is_one_flat_object(cli, pieces):
    found = json.loads(cli("measure", pieces, "--json", "--exact", "--seed", 5).out)
    assert (found["nodes"], found["edges"], found["components"], found["seed"]) == (5, 3, 2, 5)
    assert (found["path_length"], found["path_length_error"]) == (1.25, 0)
    assert found["degree_distribution"] == {"1": 4, "2": 1}
    assert json.loads(cli("measure", pieces, "--json", "--largest-component").out)["nodes"] == 3


def test_undefined_measures_are_null_with_a_reason(cli):
    Path("ring.txt").write_text("0 1\n1 2\n2 3\n3 4\n4 0\n")
    found = json.loads(cli("measure", "ring.txt", "--json").out)
    assert (found["assortativity"], found["tail_index"], found["s_metric"]) == (None, None, 1)
    reason = found["undefined"]["tail_index"]
    assert f"undefined  {reason}" in cli("measure", "ring.txt").out


def test_a_report_and_a_plot(cli, pieces):
    done = cli("measure", pieces, "--json", "--report", "page.html", "--plot", "figure.svg")
    assert json.loads(done.out)["nodes"] == 5
    assert "Path length" in Path("page.html").read_text(encoding="utf-8")
    assert "<svg" in Path("figure.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seed", "-1"], "seed"),
        (["--report", "pieces.csv"], "is an input"),
        (["--plot", "figure.bmp"], "bmp"),
    ],
)
def test_mistakes_stop_it_before_the_work(cli, pieces, options, cause):
    done = cli("measure", pieces, *options)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_a_second_run_imports_nothing_slow(cli, pieces):
    cli("measure", pieces)
    code = f"import sys, kithnet.cli as c; c.run(['measure', '{pieces}']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    slow = {"matplotlib", "igraph", "scipy.optimize", "scipy.linalg", "numba.np.linalg"}
    assert not slow.intersection(done.stdout.split())
