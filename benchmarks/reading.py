"""Reading and writing files, beside igraph, NetworKit and Polars."""

from pathlib import Path
from tempfile import TemporaryDirectory

import igraph
import networkit
import numpy as np
import polars as pl

import kithnet as kn
from benchmarks.harness import Row, peak_gigabytes, seconds, speedup
from kithnet.io.safe import whole_file

KINDS = {"integer ids": "{}", "names": "user_{}"}
LONG_LABELS = "first.last.{}@mail.example.org"


def run(tiny):
    rows = 20_000 if tiny else 10_000_000
    with TemporaryDirectory() as folder:
        file = Path(folder, "edges.txt")
        for kind, label in KINDS.items():
            _save_edges(file, rows, label)
            ours = seconds(lambda: kn.read(file), warm_up=tiny or kind == "integer ids")
            peer, theirs = _fastest_peer(str(file), numbered=label == "{}")
            yield speedup(f"Read {rows:,} rows, {kind}", ours, peer, theirs, at_least=2)
            yield _memory(file, f"Read {rows:,} rows, {kind}: memory")
        yield from _writing(kn.read(file), Path(folder, "out.csv"))

        times = []
        for size in (rows // 10, rows):
            _save_edges(file, size, LONG_LABELS)
            times.append(seconds(lambda: kn.read(file), repeats=2, warm_up=False))
        growth = times[1] / times[0]
        measured = f"{growth:.1f} times the time ({times[1]:.3g} s)"
        yield Row("Read ten times the rows, e-mail addresses", measured, "at most 15", growth <= 15)
        yield _memory(file, f"Read {rows:,} rows, e-mail addresses: memory")


def _save_edges(file, rows, label):
    """Ten rows a node in random order, some of them repeats, with a few busy senders."""
    rng, nodes = np.random.default_rng(1), rows // 10
    senders, recipients = (
        (nodes * rng.random(rows) ** 2).astype(int),
        rng.integers(nodes, size=rows),
    )
    frame = pl.DataFrame({"source": senders, "target": recipients})
    frame = frame.select(pl.format(label, column).alias(column) for column in frame.columns)
    frame.write_csv(file, separator=" ", include_header=False)


def _fastest_peer(file, numbered):
    def by_igraph():
        if numbered:
            return igraph.Graph.Read_Edgelist(file, directed=False).simplify()
        return igraph.Graph.Read_Ncol(file, weights=False, directed=False).simplify()

    def by_networkit():
        graph = networkit.graphio.EdgeListReader(" ", 0, continuous=numbered).read(file)
        graph.removeMultiEdges()
        graph.removeSelfLoops()

    peers = {"igraph": by_igraph, "NetworKit": by_networkit}
    times = {name: seconds(read, repeats=1, warm_up=False) for name, read in peers.items()}
    return min(times.items(), key=lambda item: item[1])


def _memory(file, work):
    peak = peak_gigabytes(f"import kithnet; kithnet.read({str(file)!r})")
    return Row(work, f"{peak:.2f} GB", "under 1.5 GB", peak < 1.5)


def _writing(named, file):
    """Like kithnet, Polars waits until the disk has the file."""
    edges = named.edges

    def columns(spell):
        return pl.DataFrame({"source": spell(edges[:, 0]), "target": spell(edges[:, 1])})

    def from_labels():
        return columns(pl.Series(named.labels.tolist()).gather)

    numbers, names = columns(pl.Series), from_labels()
    for kind, network, peer, frame in (
        ("numbers", kn.Network(named.indptr, named.indices), "Polars", lambda: numbers),
        ("names", named, "Polars from the labels", from_labels),
        ("names", named, "Polars from ready-made columns", lambda: names),
    ):

        def by_polars(frame=frame):
            with whole_file(file) as draft:
                frame().write_csv(draft)

        ours = seconds(lambda network=network: kn.write(network, file))
        work = f"Write {len(edges):,} edges as CSV, {kind}"
        yield speedup(work, ours, peer, seconds(by_polars))
