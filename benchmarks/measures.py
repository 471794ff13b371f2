"""Each measure against the faster of igraph and NetworKit, on networks of several shapes."""

import warnings

import networkit as nk
import numpy as np

import kithnet as kn
from benchmarks.harness import Row, seconds, speedup
from benchmarks.public import catalogue, public_network


def social(nodes):
    return kn.grow(nodes, edges=3 * nodes, seed=1)


def path(nodes):
    return kn.Network.from_edges(np.arange(nodes - 1)[:, None] + [0, 1])


def grid(nodes):
    cells = np.arange(int(nodes**0.5) ** 2).reshape(int(nodes**0.5), -1)
    steps = [np.stack((side[:-1], side[1:]), -1).reshape(-1, 2) for side in (cells, cells.T)]
    return kn.Network.from_edges(np.concatenate(steps))


def star(nodes):
    return kn.Network.from_edges(np.arange(nodes)[:, None] * [0, 1])


def dense(edges):
    pairs = np.column_stack(np.triu_indices(int(2 * edges**0.5), 1))
    return kn.Network.from_edges(pairs[np.random.default_rng(1).random(len(pairs)) < 0.5])


def small_components(nodes):
    rng = np.random.default_rng(1)
    ends = rng.integers(nodes, size=2 * nodes)
    return kn.Network.from_edges(
        np.column_stack((ends, ends // 8 * 8 + rng.integers(8, size=len(ends))))
    )


def run(tiny):
    yield from exact_path_lengths(tiny)
    yield from other_measures(tiny)


def exact_path_lengths(tiny):
    size = 500 if tiny else 20_000
    cases = [("a grown network", social(size), 200)]
    if "lastfm-asia" in catalogue() and not tiny:
        cases += [(name, public_network(name), 200) for name in ("lastfm-asia", "pgp")]
    cases += [("a path", path(size // 2), 1), ("a grid", grid(size // 2), 1)]
    for name, network, target in cases:
        ours = seconds(lambda network=network: kn.path_length(network, exact=True), repeats=5)
        theirs = seconds(network.to_igraph().average_path_length, repeats=1, warm_up=False)
        work = f"Exact L, {name}, {network.node_count:,} nodes"
        yield speedup(work, ours, "igraph", theirs, target)


def other_measures(tiny):
    size = 1000 if tiny else 1_000_000
    shapes = {
        "grown": lambda: social(size),
        "path": lambda: path(size),
        "grid": lambda: grid(size),
        "star": lambda: star(size),
        "dense": lambda: dense(size),
        "small components": lambda: small_components(size),
    }
    if "epinions" in catalogue() and not tiny:
        shapes["Epinions"] = lambda: public_network("epinions")
    ratios = {}
    for shape, make in shapes.items():
        for measure, (ours, peers) in contests(make(), shape).items():
            mine = seconds(ours)
            times = {peer: best_of_few(work) for peer, work in peers.items()}
            fastest = min(times, key=times.get)
            ratios.setdefault(measure, {})[shape] = times[fastest] / mine
            if (measure, shape) == ("C", "grown"):
                yield speedup(f"C, {size:,} nodes", mine, fastest, times[fastest], 3)
    for measure, by_shape in ratios.items():
        measured = ", ".join(f"{shape} {ratio:.1f}x" for shape, ratio in by_shape.items())
        yield Row(
            f"{measure}, against the faster peer", measured, "2x", min(by_shape.values()) >= 2
        )


def best_of_few(work):
    first = seconds(work, repeats=1, warm_up=False)
    return first if first > 0.3 else min(first, seconds(work, warm_up=False))


def contests(network, shape):
    """Our call and the peers' for each measure. Nobody is charged for building the graph."""
    graph, degrees = network.to_igraph(), network.degrees.astype(float).tolist()
    kit = nk.Graph(network.node_count)
    kit.addEdges(tuple(np.ascontiguousarray(network.edges.T, np.uint64)))
    found = {
        "C": (
            lambda: kn.clustering(network),
            {
                "igraph": lambda: graph.transitivity_avglocal_undirected(mode="zero"),
                "NetworKit": lambda: nk.centrality.LocalClusteringCoefficient(kit, True).run(),
            },
        ),
        "Transitivity": (
            lambda: kn.transitivity(network),
            {"igraph": graph.transitivity_undirected},
        ),
        "Coreness": (
            lambda: kn.coreness(network),
            {
                "igraph": graph.coreness,
                "NetworKit": lambda: nk.centrality.CoreDecomposition(kit).run(),
            },
        ),
        "Assortativity": (
            lambda: kn.assortativity(network),
            {
                "igraph": graph.assortativity_degree,
                "NetworKit": lambda: nk.correlation.Assortativity(kit, degrees).run(),
            },
        ),
    }
    if shape in ("grown", "star", "dense", "Epinions"):  # igraph takes minutes on lattices
        found["Leading eigenvalue"] = (
            lambda: kn.leading_eigenvalue(network),
            {"igraph": lambda: leading_eigenvector(graph)},
        )
    if shape in ("dense", "small components", "Epinions"):
        found["Modularity (Leiden, three passes)"] = (
            lambda: kn.modularity(network),
            {"igraph": lambda: graph.community_leiden("modularity", n_iterations=3)},
        )
        found["Communities (one pass, against Louvain)"] = (
            lambda: kn.find_communities(network, passes=1),
            {"NetworKit": lambda: nk.community.PLM(kit).run()},
        )
    return found


def leading_eigenvector(graph):
    with warnings.catch_warnings(action="ignore"):  # of centralities near zero
        return graph.eigenvector_centrality(return_eigenvalue=True)
