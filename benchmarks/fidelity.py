"""How close replicas and their peers come to the public networks: the tables of docs/models.md.

Run `python -m benchmarks.fidelity`.
"""

import statistics

import networkit as nk
import networkx as nx
import numpy as np

import kithnet as kn
from benchmarks.public import catalogue, public_network
from kithnet.measures import PAPER_MEASURES
from kithnet.network import as_network

CHANCES = (0.05, 0.1, 0.2, 0.4)
RELATIVE = ("path_length", "clustering", "transitivity", "degeneracy", "leading_eigenvalue")
ABSOLUTE = ("leaf_share", "assortativity", "modularity")


def errors_of(real, synthetic):
    """Eleven errors between the largest components."""
    a, b = real.largest_component(), synthetic.largest_component()
    first, second = (kn.measure_some(each, (*RELATIVE, *ABSOLUTE, "s")) for each in (a, b))
    for values, network in ((first, a), (second, b)):
        values["hub_ratio"] = 2 * values.pop("s") / (network.degrees.astype(float) ** 3).sum()
    errors = {
        name: abs(second[name] - value) / (1 if name in ABSOLUTE else max(value, 0.01))
        for name, value in first.items()
    }
    outbreaks = kn.outbreak_sizes(a, CHANCES) - kn.outbreak_sizes(b, CHANCES)
    return errors | {"degrees": kn.degree_distance(a, b), "outbreak": np.abs(outbreaks).max()}


def is_faithful(errors, lost_share=0):
    limits = {"outbreak": 0.02, "clustering": 0.1, "path_length": 0.05}
    return lost_share <= 0.02 and all(errors[name] <= limit for name, limit in limits.items())


def to_networkit(network):
    graph = nk.Graph(network.node_count)
    graph.addEdges(tuple(network.edges.T.astype(np.uint64, order="C")))
    return graph


def recon(real):
    nk.setSeed(1, False)
    made = nk.generators.LFRGenerator.fit(to_networkit(real)).generate()
    return kn.Network.from_edges(list(made.iterEdges()))


def joint_degree(real):
    return as_network(nx.joint_degree_graph(nx.degree_mixing_dict(real.to_networkx()), seed=1))


def scored(real, synthetic):
    errors = errors_of(real, synthetic)
    lost = 1 - len(synthetic.largest_component()) / len(synthetic)
    return statistics.fmean(errors.values()), is_faithful(errors, lost)


def worst_of_six(targets, samples):
    measured = [kn.measure_some(sample, targets) for sample in samples]
    return max(abs(np.mean([each[n] for each in measured]) / t - 1) for n, t in targets.items())


def own_size():
    print("| Network | Replica | Growth | ReCoN | Joint degree | Six: replica | Six: design |")
    print("|---" * 7 + "|")
    table = []
    for name in catalogue(scored=True):
        real = public_network(name)
        samples = list(kn.fit(real, seed=1).samples(5, seed=1))
        grown = kn.fit(real, model="growth", seed=1).sample(seed=1)
        table.append(
            [scored(real, s) for s in (samples[0], grown, recon(real), joint_degree(real))]
        )
        targets = kn.measure_some(real, PAPER_MEASURES)
        designed = kn.design(real.node_count, real.edge_count, seed=1, **targets).samples(5, seed=2)
        cells = [f"{error:.3f}{' ✓' * faithful}" for error, faithful in table[-1]]
        cells += [f"{worst_of_six(targets, each):.1%}" for each in (samples, designed)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    errors, faithful = np.array(table).T
    print("| **Median** |", " | ".join(f"**{np.median(row):.3f}**" for row in errors), "| | |")
    print("| **Faithful** |", " | ".join(f"**{row.sum():.0f}**" for row in faithful), "| | |")


def ten_times():
    print("| Network | Mean degree | Clustering | Leaf share | Assortativity | Outbreak size |")
    print("|---" * 6 + "|")
    for name in catalogue(scored=True):
        real = public_network(name)
        big = kn.fit(real, seed=1).sample(scale=10, seed=1)
        assert not big.components.any()
        outbreaks = kn.outbreak_sizes(big, CHANCES) - kn.outbreak_sizes(real, CHANCES)
        print(
            f"| {name} | {big.mean_degree / real.mean_degree - 1:+.1%} "
            f"| {kn.clustering(big) / kn.clustering(real) - 1:+.1%} "
            f"| {kn.leaf_share(big) - kn.leaf_share(real):+.3f} "
            f"| {kn.assortativity(big) - kn.assortativity(real):+.3f} "
            f"| {max(outbreaks, key=abs):+.3f} |",
            flush=True,
        )


if __name__ == "__main__":
    own_size()
    print()
    ten_times()
