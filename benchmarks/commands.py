"""The commands as whole processes: how soon they start, and how they grow with their input."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import kithnet as kn
from benchmarks.harness import Row, fresh_python, seconds, speedup
from benchmarks.public import PUBLIC, catalogue, public_network

KITHNET = "from kithnet.cli import main; main()"
NETWORKX_SCRIPT = """
import sys, networkx as nx
graph = nx.read_edgelist(sys.argv[1], comments="%", data=False)
print(nx.average_shortest_path_length(graph), nx.average_clustering(graph))
"""
# In an order that lets each find its input.
COMMANDS = [
    "grow --nodes {nodes} --edges {edges} --seed 1 -o grown.csv",
    "convert grown.csv grown.parquet",
    "measure grown.csv",
    "fit grown.csv --seed 1 -o model.json",
    "sample model.json --seed 1 -o sample.csv",
    "compare grown.csv sample.csv --seed 1",
    "replicate grown.csv --count 1 --seed 1 -o out",
    "design --nodes {nodes} --edges {edges} --clustering 0.1 --leaf-share 0.2 --seed 1 -o d.json",
    "sweep --nodes {nodes} --mean-degree 6 --runs 2 --seed 1",
    "spread sir grown.csv --initial 0.01 --runs 20 --seed 1",
]


def run(tiny):
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from start_up(tiny)
        yield small_measure(tiny, folder)
        yield replicate_with_report(tiny, folder)
        yield from ten_times_the_input(COMMANDS[:2] if tiny else COMMANDS, tiny, folder)


def best_in_turns(tiny, *processes):
    """Each process's best time. They take turns, so that a busy moment slows all alike."""
    turns = [[fresh_python(*each).seconds for each in processes] for _ in range(1 if tiny else 7)]
    return np.min(turns, axis=0)


def start_up(tiny):
    helping, importing, theirs = best_in_turns(
        tiny, (KITHNET, "--help"), ("import kithnet",), ("import networkx",)
    )
    yield speedup("`kithnet --help`", helping, "`import networkx`", theirs, at_least=1)
    yield speedup("`import kithnet`", importing, "`import networkx`", theirs, at_least=1)


def small_measure(tiny, folder):
    file = PUBLIC / "networks" / "out.arenas-email"
    if tiny or not file.exists():
        file = folder / "grown.txt"
        np.savetxt(file, kn.grow(100 if tiny else 1133, mean_degree=10, seed=1).edges, "%d")
    ours, theirs = best_in_turns(tiny, (KITHNET, "measure", file), (NETWORKX_SCRIPT, file))
    work = f"`kithnet measure {file.name}` as a whole process"
    return speedup(work, ours, "a networkx script for L and C", theirs, at_least=1)


def replicate_with_report(tiny, folder):
    if tiny or "epinions" not in catalogue():
        name, real = "a grown network", kn.grow(200 if tiny else 75_000, mean_degree=10, seed=1)
    else:
        name, real = "Epinions", public_network("epinions")
    alone = seconds(lambda: list(kn.fit(real, seed=1).samples(5, seed=1)), 1, warm_up=not tiny)
    whole = seconds(lambda: kn.replicate(real, folder / "report", seed=1), 1, warm_up=not tiny)
    work = f"`replicate` with its report, {name}"
    measured = (
        f"{whole / alone:.1f} times its fit and samples ({whole:.3g} s against {alone:.3g} s)"
    )
    return Row(work, measured, "at most 2", whole <= 2 * alone)


def ten_times_the_input(commands, tiny, folder):
    def usage(nodes):
        lines = [command.format(nodes=nodes, edges=3 * nodes) for command in commands]
        return [fresh_python(KITHNET, *line.split(), folder=folder) for line in lines]

    nodes = 2000 if tiny else 1_000_000
    if not tiny:
        usage(5000)  # compiles whatever is left to compile
    for command, small, large in zip(commands, usage(nodes // 10), usage(nodes), strict=True):
        time, memory = large.seconds / small.seconds, large.gigabytes / small.gigabytes
        yield Row(
            f"`kithnet {command.split()[0]}`, {nodes:,} nodes against {nodes // 10:,}",
            f"{time:.1f}x the time ({large.seconds:.3g} s), "
            f"{memory:.1f}x the memory ({large.gigabytes:.2f} GB)",
            "at most 15x and 11x",
            time <= 15 and memory <= 11,
        )
