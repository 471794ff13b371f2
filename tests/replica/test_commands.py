import json
from pathlib import Path

import pytest

import kithnet as kn
from kithnet.cli import COMMANDS


@pytest.fixture
def fitted(cli, karate):
    kn.write(karate, "club.csv")
    assert cli("fit", "club.csv", "--seed", 3, "-o", "model.json").status == 0
    return kn.load("model.json")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    shown = cli(command, "--help")
    assert shown.status == 0
    assert f"Example: kithnet {command}" in shown.out


def test_fit_saves_what_the_library_fits(fitted):
    assert fitted == kn.fit(kn.read("club.csv"), seed=3)


def test_fit_says_what_the_growth_model_cannot_reach(cli, fitted):
    assert "does not reach" in cli("fit", "club.csv", "--model", "growth", "-o", "g.json").out
    shown = json.loads(cli("fit", "club.csv", "--model", "growth", "-o", "g.json", "--json").out)
    assert shown["friend"] == kn.load("g.json").friend
    assert len(shown["reached"]) == 6


@pytest.mark.parametrize(
    ("output", "count", "files"),
    [
        ("big.csv", 1, ["big.csv"]),
        ("big.csv.gz", 2, ["big-1.csv.gz", "big-2.csv.gz"]),
        ("folder", 2, ["folder/sample-1.csv", "folder/sample-2.csv"]),
    ],
)
def test_sample_writes_what_the_library_draws(cli, fitted, output, count, files):
    done = cli("sample", "model.json", "--scale", 2, "--count", count, "-o", output, "--json")
    seed = json.loads(done.out)["seed"]
    assert [kn.read(file) for file in files] == list(fitted.samples(count, scale=2, seed=seed))


def test_an_input_is_never_replaced(cli, fitted):
    before = Path("club.csv").read_bytes()
    assert cli("fit", "club.csv", "-o", "./club.csv").status == 2
    assert Path("club.csv").read_bytes() == before


def test_design_prints_each_target_beside_the_samples(cli):
    done = cli("design", "--nodes", 300, "--edges", 900, "--leaf-share", 0.25, "-o", "model.json")
    assert "0.2500   0.2500" in done.out
    assert kn.leaf_share(kn.load("model.json").sample()) == 0.25
