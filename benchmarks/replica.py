"""The replica's speed beside NetworKit's ReCoN, its growth with size, and its file's size."""

import statistics
import tempfile
from pathlib import Path

import networkit as nk

import kithnet as kn
from benchmarks.fidelity import to_networkit
from benchmarks.harness import Row, peak_gigabytes, seconds
from benchmarks.public import catalogue, public_network


def run(tiny):
    names = [] if tiny else catalogue(scored=True)
    sources = {name: public_network(name) for name in names}
    sources = sources or {"a grown network": kn.grow(500, mean_degree=6, seed=1)}
    ratios = [_time_over_recon(source) for source in sources.values()]
    ratio, work = statistics.median(ratios), f"Replica: fit and one sample, median of {len(ratios)}"
    measured = f"{ratio:.2f} times ReCoN's time (from {min(ratios):.2f} to {max(ratios):.1f})"
    yield Row(work, measured, "at most 3", ratio <= 3)
    yield Row("The same, against the goal", f"{ratio:.2f} times", "at most 0.5", ratio <= 0.5)
    with tempfile.TemporaryDirectory() as folder:
        yield from _scaling(*next(iter(sources.items())), 2000 if tiny else 1_000_000, Path(folder))
        large = [source for source in sources.values() if source.edge_count >= 20_000]
        share = max(_file_share(source, Path(folder)) for source in large or sources.values())
    work = "Profile of 20,000 edges or more, the largest"
    yield Row(work, f"{share:.2f} of the CSV", "under 1/3", share < 1 / 3)


def _time_over_recon(source):
    """Both sides are random, so each is the mean of five runs."""
    graph, rows = to_networkit(source), (source.indptr, source.indices)
    ours = seconds(lambda: [kn.fit(kn.Network(*rows), seed=s).sample(seed=s) for s in range(5)], 1)
    theirs = seconds(
        lambda: [nk.generators.LFRGenerator.fit(graph).generate() for _ in range(5)], 1
    )
    return ours / theirs


def _scaling(name, source, nodes, folder):
    model = kn.fit(source, seed=1)
    model.save(folder / "model.json")
    small = seconds(lambda: model.sample(nodes=nodes // 10, seed=1))
    large = seconds(lambda: model.sample(nodes=nodes, seed=1), 1, warm_up=False)
    work = f"Replica of {name} at {nodes:,} nodes"
    measured = (
        f"{large / small:.1f} times the time of a tenth ({large:.3g} s against {small:.3g} s)"
    )
    yield Row(work, measured, "at most 15", large <= 15 * small)
    path = str(folder / "model.json")
    peak = peak_gigabytes(f"import kithnet; kithnet.load({path!r}).sample(nodes={nodes}, seed=1)")
    yield Row(f"{work}, memory", f"{peak:.2f} GB", "under 2 GB", peak < 2)


def _file_share(source, folder):
    kn.fit(source, seed=1).save(folder / "model.json")
    kn.write(kn.Network.from_edges(source.edges), folder / "edges.csv")
    return (folder / "model.json").stat().st_size / (folder / "edges.csv").stat().st_size
