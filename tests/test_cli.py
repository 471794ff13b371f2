"""What all commands have in common: help, mistakes and interruption."""

import ctypes
import io
import json
import os
import re
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pytest

import kithnet as kn
from kithnet.cli import COMMANDS
from kithnet.cli.output import TerminalDisplay, print_json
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
        (f"spread sir {'x' * 300}", "File name too long"),
        (f"sample model.json -o {'x' * 300}", "File name too long"),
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


def process(*arguments, **options):
    command = [sys.executable, "-m", "kithnet", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device stands for a full disk")
def test_a_full_disk_behind_standard_output_gets_one_line(inputs):
    with Path("/dev/full").open("w") as full:
        done = process("measure", "club.csv", stdout=full)
    assert done.returncode == 2
    assert done.stderr.endswith("\nkithnet: No space left on device\n")


def test_output_survives_an_encoding_that_lacks_its_letters(inputs):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = process("sweep", "--against", "club.csv", env=ascii_only, stdout=subprocess.PIPE)
    assert done.returncode == 0
    assert r"\xb1" in done.stdout


def test_json_is_valid_whatever_it_holds(capsys):
    name = os.fsdecode(b"caf\xe9.csv")
    print_json({"name": name, "values": np.array([1.5, np.nan]), "limit": float("inf")})
    assert json.loads(capsys.readouterr().out) == {
        "name": name,
        "values": [1.5, None],
        "limit": None,
    }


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
