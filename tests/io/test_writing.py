"""Writing networks and tables."""

import csv
import gzip
import json
import re

import igraph
import networkx as nx
import polars as pl
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import ties
from support import networks

import kithnet as kn
from kithnet.network import Network, Origin

ENDINGS = ["csv", "tsv", "parquet", "graphml", "gml", "gexf", "net", "mtx"]
TRICKY = [
    *[
        "",
        " ",
        "source",
        "target",
        "Total",
        "007",
        "7",
        "7.0",
        "1e+03",
        "NA",
        "nan",
        "#a",
        "%a",
        "1",
    ],
    *["a,b", "a;b", "a", "b", "A@x.org", "a@x.org", "Bo <a@x.org>", "['a']", "---", "id", "name"],
    *["=1+1", "'=1+1", "+45 12", "@ada", "-2+3", "<b>", "&amp;", "&#34;", '"', '"a"', "\\", "a\nb"],
    *["\r", "\t", "Zoë", "Zoe\u0308", "\xa0", "\ufeff", "２", "1 400", "1400", "*Edges", "2 rows"],
]


def labelled(labels):
    """A path through all but the last node."""
    pairs = [(node, node + 1) for node in range(max(len(labels) - 2, 1))]
    return Network.from_edges(pairs, labels=labels)


def by_label(network):
    return set(network.labels), set(map(frozenset, network.labels[network.edges].tolist()))


@pytest.mark.parametrize("ending", ENDINGS)
@settings(max_examples=40)
@given(st.lists(st.sampled_from(TRICKY) | st.text(max_size=5), min_size=2, max_size=7, unique=True))
def test_any_labels_come_back(tmp_path, ending, labels):
    remarks = kn.write(network := labelled(labels), file := tmp_path / f"x.{ending}")
    if "XML cannot hold" in "".join(remarks):
        assert re.search("[\0-\x1f\ufffe\uffff]", "".join(labels))
        assert kn.read(file).node_count == len(labels)
    else:
        assert by_label(kn.read(file)) == by_label(network)


@pytest.mark.parametrize("ending", ENDINGS)
def test_all_tricky_labels_come_back(tmp_path, ending):
    kn.write(labelled(TRICKY), file := tmp_path / f"x.{ending}")
    assert by_label(kn.read(file)) == by_label(labelled(TRICKY))


@pytest.mark.parametrize("ending", [*ENDINGS, "csv.gz", "CSV.bz2", "gml.xz", "parquet.gz"])
@settings(max_examples=8)
@given(networks(min_edges=1))
def test_numbered_nodes_keep_their_numbers(tmp_path, ending, network):
    assert kn.write(network, file := tmp_path / f"x.{ending}") == ()
    assert kn.read(file) == network


def test_csv_is_plain_where_it_can_be(tmp_path):
    network = Network.from_edges([(1, 0)], nodes=3, origin=Origin("growth", seed=1))
    kn.write(network, tmp_path / "x.csv.gz")
    assert gzip.decompress((tmp_path / "x.csv.gz").read_bytes()) == b"source,target\n0,1\n2,2\n"
    kn.write(labelled(["Zoë Li", "bo@x.org"]), file := tmp_path / "x.csv")
    assert file.read_text(encoding="utf-8") == "source,target\nZoë Li,bo@x.org\n"


def test_a_name_that_could_mean_nobody_comes_back(tmp_path):
    kn.write(network := labelled(["NA", "a@x.org", "b@x.org", "c@x.org"]), tmp_path / "x.csv")
    assert kn.read(tmp_path / "x.csv") == network


def test_a_network_file_holds_no_formula(tmp_path):
    remarks = kn.write(labelled(["=1+1", "@SUM(A1)", "@ada", "+45 12"]), file := tmp_path / "x.csv")
    cells = {cell for row in csv.reader(file.read_text().splitlines()[1:]) for cell in row}
    assert cells == {"'=1+1", "'@SUM(A1)", "@ada", "+45 12"}
    assert "2 labels" in remarks[0]


@pytest.mark.parametrize(
    ("ending", "open_it"),
    [
        ("graphml", nx.read_graphml),
        ("gexf", nx.read_gexf),
        ("gml", nx.read_gml),
        ("net", nx.read_pajek),
        ("graphml", igraph.Graph.Read_GraphML),
        ("net", igraph.Graph.Read_Pajek),
    ],
)
def test_other_tools_open_them(tmp_path, ending, open_it):
    network = labelled(["Zoë Li", "<b>", "R&D", "=1+1", "O'Neil", "007"])
    kn.write(network, file := tmp_path / f"x.{ending}")
    assert ties(kn.network.as_network(open_it(str(file)))) == ties(network)


def test_scipy_opens_matrix_market(tmp_path, karate):
    assert "no labels" in kn.write(labelled(["a", "b"]), tmp_path / "x.mtx")[0]
    kn.write(karate, tmp_path / "x.mtx")
    assert (scipy.io.mmread(tmp_path / "x.mtx") != karate.to_scipy()).nnz == 0


@pytest.mark.parametrize("ending", ENDINGS[2:])
def test_synthetic_networks_say_so(tmp_path, ending):
    network = Network.from_edges([(0, 1)], origin=Origin("growth", seed=42))
    kn.write(network, file := tmp_path / f"x.{ending}")
    assert re.search(rb"Synthetic .* seed 42", file.read_bytes())
    assert kn.read(file).seed == 42


def test_what_cannot_be_written_leaves_no_file(tmp_path):
    with pytest.raises(kn.OutputError, match="same label"):
        kn.write(labelled([1, "1"]), tmp_path / "x.csv")
    with pytest.raises(kn.OutputError, match=r"\.graphml"):
        kn.write(labelled("ab"), tmp_path / "x.docx")
    with pytest.raises(kn.OutputError, match=r"\.parquet"):
        kn.write_table(pl.DataFrame({"a": [1]}), tmp_path / "x.docx")
    assert not list(tmp_path.iterdir())


def test_result_tables_stay_text_in_a_spreadsheet(tmp_path):
    labels = ["=1+1", "+1", "-a", "@b", "\t=c", "-3", "<b>", None]
    frame = pl.DataFrame({"=name": labels, "risk": [-0.5] * 8})
    for name in ("x.csv", "x.tsv", "x.json", "x.parquet"):
        kn.write_table(frame, tmp_path / name)
    safe = ["'=1+1", "'+1", "'-a", "'@b", "'\t=c", "-3", "<b>", None]
    for found in (pl.read_csv(tmp_path / "x.csv"), pl.read_csv(tmp_path / "x.tsv", separator="\t")):
        assert found.to_dict(as_series=False) == {"'=name": safe, "risk": [-0.5] * 8}
    assert json.loads((tmp_path / "x.json").read_text()) == frame.to_dicts()
    assert pl.read_parquet(tmp_path / "x.parquet").equals(frame)


def test_convert(cli, tmp_path):
    (tmp_path / "log.csv").write_text("from,to\na,b\nb,a\nb,c\n")
    assert cli("convert", "log.csv", "out", "--to", "pajek", "--mutual").status == 0
    assert ties(kn.read("out")) == "a-b"
    assert cli("convert", "log.csv", "-o", "-").out == "source,target\na,b\nb,c\n"
    assert "never replaced" in cli("convert", "log.csv", "./log.csv").err
    assert cli("convert", "log.csv", "out.docx").err.count("\n") == 1
