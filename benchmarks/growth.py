"""Growing networks, beside the fastest generators of their kind."""

import kithnet as kn
from benchmarks.harness import Row, peak_gigabytes, seconds, speedup

SETTINGS = [(0, 0), (0.15, 0.2), (0, 1), (0.5, 1), (0.8, 1), (1, 0)]


def run(tiny):
    nodes = 10_000 if tiny else 1_000_000
    yield from against_peers(nodes)
    yield scaling(nodes)
    yield memory(10 * nodes)
    yield from dense(200 if tiny else 3000)


def grow_seconds(nodes, repeats=3, **options):
    return seconds(lambda: kn.grow(nodes, **{"edges": 3 * nodes} | options, seed=1), repeats)


def against_peers(nodes):
    import igraph
    import networkit
    import networkx

    work, ours = f"Grow {nodes:,} nodes and {3 * nodes:,} edges", grow_seconds(nodes, repeats=7)
    theirs = seconds(lambda: networkit.generators.BarabasiAlbertGenerator(3, nodes).generate(), 7)
    yield speedup(work, ours, "NetworKit's `BarabasiAlbertGenerator`", theirs, at_least=2)
    theirs = seconds(lambda: igraph.Graph.Barabasi(nodes, 3), warm_up=False)
    yield speedup(work, ours, "igraph's `Barabasi`", theirs, at_least=3)
    theirs = seconds(lambda: networkx.powerlaw_cluster_graph(nodes, 3, 0.15), 1, warm_up=False)
    yield speedup(work, ours, "networkx's `powerlaw_cluster_graph`", theirs, at_least=30)


def scaling(nodes):
    ratios = {
        (f, x): grow_seconds(nodes, friend=f, hub=x) / grow_seconds(nodes // 10, friend=f, hub=x)
        for f, x in SETTINGS
    }
    friend, hub = worst = max(ratios, key=ratios.get)
    return Row(
        f"Grow {nodes:,} nodes against {nodes // 10:,}, worst of {len(SETTINGS)} settings",
        f"{ratios[worst]:.1f}x the time (f = {friend}, x = {hub})",
        "at most 25x",
        ratios[worst] <= 25,
    )


def memory(nodes):
    peak = peak_gigabytes(f"import kithnet; kithnet.grow({nodes}, mean_degree=6, seed=1)")
    work = f"Grow {nodes:,} nodes and {3 * nodes:,} edges"
    return Row(work, f"{peak:.2f} GB", "under 2 GB", peak < 2)


def dense(nodes):
    pairs = nodes * (nodes - 1) // 2
    for share, edges in {"half of all pairs": pairs // 2, "all pairs but one": pairs - 1}.items():
        taken = grow_seconds(nodes, repeats=1, edges=edges)
        yield Row(f"Grow {nodes:,} nodes with {share} linked", f"{taken:.2g} s")
