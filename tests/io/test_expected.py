"""Files whose right results are listed beside them."""

import csv
import re
import shlex
from pathlib import Path

import pytest
from support import needs_public_data

import kithnet as kn
from benchmarks.public import PUBLIC

INPUTS = Path(__file__).with_name("inputs")


def expected(folder):
    table = folder / "expected.tsv"
    lines = table.read_text(encoding="utf-8").splitlines() if table.exists() else []
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [pytest.param(row, id=f"{row['file']} {row.get('options', '')}") for row in rows]


@pytest.mark.parametrize("row", expected(INPUTS))
def test_small_inputs(cli, row):
    done = cli("convert", INPUTS / row["file"], "out.csv", *shlex.split(row["options"]))
    if row["result"] == "error":
        assert (done.status, done.err.count("\n")) == (2, 1)
        for word in re.findall(r"--[\w-]+|no edges", row["about"]):
            assert word in done.err
    else:
        network = kn.read("out.csv")
        counts = [int(number) for number in re.findall(r"\d+", row["result"])]
        assert [network.node_count, network.edge_count] == counts
        if labels := row["about"].partition("the labels are ")[2]:
            assert set(network.labels) == set(re.split(", | and ", labels))


def test_a_row_without_an_end_is_counted_with_its_line(cli):
    done = cli("convert", INPUTS / "missing-end.csv", "out.csv")
    assert "1 row without a source or target (line 3)" in done.err


@needs_public_data
@pytest.mark.parametrize("row", expected(PUBLIC / "networks"))
def test_public_networks(row):
    network = kn.read(PUBLIC / "networks" / row["file"], mutual="--mutual" in row["options"])
    assert network.node_count == int(row["whole_nodes"])
    assert network.edge_count == int(row["whole_edges"])


@needs_public_data
@pytest.mark.parametrize("row", expected(PUBLIC / "formats"))
def test_public_formats(row):
    network = kn.read(PUBLIC / "formats" / row["file"])
    assert (network.node_count, network.edge_count) == (int(row["nodes"]), int(row["edges"]))
