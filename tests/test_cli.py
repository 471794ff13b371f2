"""What all commands have in common: help, mistakes and interruption."""

import ctypes
import io
import json
import re
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import kithnet as kn
from kithnet.cli import COMMANDS
from kithnet.cli.output import TerminalDisplay
from kithnet.spreading.processes import PROCESSES


@pytest.fixture
def inputs(cli, karate):
    kn.write(karate, "club.csv")
    kn.GrowthModel(nodes=34, edges=78).save("model.json")
    return {path: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("command", ["", *COMMANDS, *(f"spread {name}" for name in PROCESSES)])
def test_help_has_an_example(cli, command):
    done = cli(*command.split(), "--help")
    assert done.status == 0
    assert f"Example: kithnet {command}" in done.out
    assert "`" not in done.out


@pytest.mark.parametrize("command", ["", "replicate", "measure", "sample"])
def test_help_loads_no_heavy_library(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "kithnet", *command.split(), "--help"]
    imports = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    assert "cyclopts" in imports
    assert not re.search(r"\| +(numpy|numba|polars|matplotlib)$", imports, re.MULTILINE)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("replicat club.csv", "no command 'replicat'; did you mean replicate?"),
        ("spread club.csv", f"no process 'club.csv'; choose from {', '.join(PROCESSES)}"),
        ("spread SIR club.csv", "did you mean sir?"),
        ("measure", "FILE is required; see `kithnet measure --help`"),
        ("measure club.csv club.csv", "'club.csv' is one argument too many"),
        ("measure club.csv --mutal", "no option --mutal; did you mean --mutual?"),
        ("measure club.csv --largest_compnent", "did you mean --largest-component?"),
        ("spread sir club.csv --beta=1", "no option --beta; see `kithnet spread sir --help`"),
        ("replicate club.csv", "--output or -o is required"),
        ("replicate club.csv -o", "-o needs a value"),
        ("replicate club.csv -o out --scale 10x", "--scale takes a number, not '10x'"),
        ("replicate club.csv -o out --nodes 1,000", "--nodes takes a whole number, not '1,000'"),
        ("replicate club.csv -o out --count 2.5", "--count takes a whole number, not '2.5'"),
        ("measure club.csv --min-messages 1.5", "--min-messages takes a whole number"),
        ("spread sir club.csv --seed 0.5", "--seed takes a whole number"),
        ("grow --nodes inf --edges 9 -o x.csv", "--nodes takes a whole number, not 'inf'"),
        ("spread sir club.csv --immunize degree", "such as degree:5%"),
        ("measure model.json", "this is a model, not a network"),
        ("compare model.json club.csv", "this is a model, not a network"),
        ("sample club.csv -o x.csv", "not a model file"),
        ("fit club.csv -o synthetic.csv", "end its name with .json"),
        ("compare club.csv --report other.csv model.json", "must end in .html"),
        ("replicate club.csv -o -", "name a folder"),
        ("replicate club.csv -o .", "(model.json): move them or name a new folder"),
        ("sample model.json -o - --json", "would both print"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(cli, inputs, line, cause):
    done = cli(*shlex.split(line))
    assert (done.status, done.out) == (2, "")
    (message,) = done.err.splitlines()
    assert cause in message
    assert {path: path.read_bytes() for path in Path().iterdir()} == inputs


def test_counts_may_have_an_exponent(cli, inputs):
    done = cli("sample", "model.json", "--nodes", "1e3", "--count", "2e0", "-o", "out", "--json")
    assert [sample["nodes"] for sample in json.loads(done.out)["samples"]] == [1000, 1000]


def interrupt():
    raise KeyboardInterrupt


def interrupt_a_callback_and_fail():
    ctypes.CFUNCTYPE(None)(interrupt)()
    raise RuntimeError("as Numba does, when its callback was cut short")


def interrupt_a_callback_and_go_on():
    ctypes.CFUNCTYPE(None)(interrupt)()
    while True:
        time.sleep(0.01)


@pytest.mark.parametrize(
    "work", [interrupt, interrupt_a_callback_and_fail, interrupt_a_callback_and_go_on]
)
def test_ctrl_c_is_acknowledged(cli, inputs, monkeypatch, work):
    monkeypatch.setattr("kithnet.measures.measure", lambda *arguments, **options: work())
    done = cli("measure", "club.csv")
    assert done.status == 130
    assert done.err.endswith("kithnet: interrupted\n")


def test_a_plot_draws_the_real_network_only_if_asked(cli, inputs):
    assert cli("measure", "club.csv", "--plot", "plain.svg").status == 0
    assert cli("measure", "club.csv", "--plot", "drawn.svg", "--draw-real").status == 0
    assert "The network" not in Path("plain.svg").read_text()
    assert "The network" in Path("drawn.svg").read_text()


def test_a_bar_appears_on_a_terminal_before_the_first_step_ends(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "Waiting" in text:
                seen.set()
            return super().write(text)

    seen = threading.Event()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("sys.stderr", Terminal())
    with TerminalDisplay().bar("Waiting", 1):
        assert seen.wait(60)
