"""`kithnet spread`, as a user calls it."""

import json
import re
from pathlib import Path

import polars as pl
import pytest

import kithnet as kn


@pytest.fixture
def spread(cli, karate):
    Path("club.csv").write_text(
        "source,target\n" + "".join(f"p{u},p{v}\n" for u, v in karate.edges)
    )
    return lambda line: cli("spread", *line.split())


def test_an_unseeded_run_shows_the_seed_that_repeats_it(spread):
    first = spread("sir club.csv").out
    seed = first.split("seed ")[1].split(".")[0]
    assert "Chance of a major outbreak" in first
    assert "Most at risk" in first
    assert spread(f"sir club.csv --seed {seed} --workers 1").out == first


@pytest.mark.parametrize(
    ("option", "start"),
    [
        ("--initial 3", "3 random nodes"),
        ("--initial 0.5", "17 random nodes"),
        ("--initial 100%", "34 random nodes"),
        ("--hubs 1", "1 hub"),
        ("--start p1 --start p9", "2 named nodes"),
    ],
)
def test_starting_points(spread, option, start):
    printed = json.loads(spread(f"sir club.csv --transmission 0 {option} --json").out)
    assert printed["start"] == start
    assert printed["final_size"]["mean"] == int(start.split()[0])


def test_tables(spread):
    spread("sir club.csv --start p5 --runs 7 -o runs.parquet --risk risk.csv --curves curves.tsv")
    runs, risk = pl.read_parquet("runs.parquet"), pl.read_csv("risk.csv")
    assert runs.columns == ["run", "final_size", "peak", "peak_time", "duration", "major"]
    assert dict(risk.rows())["p5"] == 1
    assert risk["risk"].sum() == pytest.approx(runs["final_size"].mean())
    curves = pl.read_csv("curves.tsv", separator="\t")
    assert set(curves["quantity"]) == {"infectious", "ever infected"}


def test_interventions_side_by_side(spread):
    options = "--immunize 0.1 --immunize degree:10% --remove-contacts 0.5 --seed 1 --json"
    scenarios = json.loads(spread(f"sir club.csv {options}").out)["scenarios"]
    assert [scenario["name"] for scenario in scenarios] == [
        "no intervention",
        "immunise 10% at random",
        "immunise 10% by degree",
        "remove 50% of contacts",
    ]
    changes = [scenario["change"]["final_size"] for scenario in scenarios]
    assert changes[2]["high"] < changes[1]["low"] < 0


def test_a_network_beside_a_model(spread):
    kn.fit(kn.read("club.csv"), model="growth", seed=1).save("model.json")
    done = spread("rumor club.csv model.json --scale 2 --runs 40 --json --risk risk.csv")
    scenarios = json.loads(done.out)["scenarios"]
    assert [(s["name"], s["nodes"]) for s in scenarios] == [("club.csv", 34), ("model.json", 68)]
    assert set(pl.read_csv("risk.csv")["scenario"]) == {"club.csv"}
    assert "--risk needs a network" in spread("sir model.json --risk risk.csv").err
    assert "is a model" in spread("sir model.json --mutual").err


def test_a_report_names_nobody(spread):
    done = spread("sir club.csv --start p27 --runs 50 --seed 1 --report page.html --plot plot.svg")
    page = re.sub("<[^>]*>", "", Path("page.html").read_text())
    assert done.status == 0
    assert "kithnet spread sir club.csv" in page
    assert "--start NAME" in page
    assert "p27" not in page
    assert "<svg" in Path("plot.svg").read_text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sir club.csv --transmission -1", "transmission must be at least 0, not -1"),
        ("virus club.csv --open 1.5", "open must be from 0 to 1, not 1.5"),
        ("sir club.csv --start nobody", "no node named 'nobody'"),
        ("sir club.csv --initial 2 --hubs 2", "only one of"),
        ("sir club.csv --initial many", "not 'many'"),
        ("sir club.csv --initial 200%", "not 200%"),
        ("sir club.csv --immunize age:0.1", "not 'age'"),
        ("sir club.csv --immunize degree:10", "from 0 to 1, not 10"),
        ("sir club.csv --scheduler nowhere", "tcp://HOST:PORT"),
        ("sir club.csv --risk club.csv", "is an input"),
        ("sir club.csv -o a.csv --risk a.csv", "a.csv"),
        ("sir club.csv -o runs.doc", "runs.doc"),
        ("sir club.csv --open 0.5", "--open"),
        ("deffuant club.csv --hubs 1", "--hubs"),
        ("sir absent.csv", "absent.csv"),
        ("flu club.csv", "flu"),
    ],
)
def test_mistakes_get_one_line(spread, line, cause):
    done = spread(line)
    assert (done.status, done.out) == (2, "")
    assert cause in done.err.splitlines()[-1]
    assert [path.name for path in Path().iterdir()] == ["club.csv"]
