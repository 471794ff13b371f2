"""Spreading beside EoN and NDlib, and how its time grows with cores and size."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import EoN
import numpy as np
from ndlib.models import ModelConfig, opinions

import kithnet as kn
from benchmarks.harness import Row, peak_gigabytes, seconds, speedup


def run(tiny):
    network = kn.grow(500 if tiny else 20_000, mean_degree=6, seed=1)
    yield from epidemics(network)
    with one_core():
        yield from opinion_updates(network)
    yield two_cores(network)
    sizes = (1000, 10_000) if tiny else (100_000, 1_000_000)
    small, large = (random_network(nodes) for nodes in sizes)
    yield small_outbreaks(small, large, 1000 if tiny else 100_000)
    yield from ten_times_the_size(small, large)
    if not tiny:
        yield memory()


@contextmanager
def one_core():
    kn.set_workers(1)
    try:
        yield
    finally:
        kn.set_workers(None)


def random_network(nodes):
    """Mean degree 6, and the same epidemic threshold at every size."""
    pairs = np.random.default_rng(1).integers(nodes, size=(3 * nodes, 2))
    return kn.Network.from_edges(pairs, nodes=nodes)


def epidemics(network):
    graph, runs = network.to_networkx(), 200
    for process, peer, limit in [
        (kn.SIR(), EoN.fast_SIR, {}),
        (kn.SIR(transmission=0.1), EoN.fast_SIR, {}),
        (kn.SIS(time_limit=10), EoN.fast_SIS, {"tmax": 10}),
    ]:
        ensemble = partial(kn.spread, network, process, initial=0.01, runs=runs, seed=1)
        rates = process.transmission, process.recovery
        theirs = seconds(partial(peer, graph, *rates, rho=0.01, **limit), warm_up=False)
        work = f"{process.name.upper()} ensemble at rate {rates[0]}, {len(network):,} nodes, a run"
        yield speedup(work, seconds(ensemble) / runs, "EoN", theirs, 100)
        with one_core():
            yield speedup("The same on one core", seconds(ensemble) / runs, "EoN", theirs)


def opinion_updates(network):
    """NDlib's voter makes one update an iteration, and its Deffuant one for each node."""
    graph, nodes, sweeps, runs = network.to_networkx(), len(network), 20, 10
    voter = {"fraction_infected": 0.5}
    deffuant = {"epsilon": kn.Deffuant.confidence, "gamma": 0}
    for process, peer, parameters, iterations, updates in [
        (kn.Voter(time_limit=sweeps), opinions.VoterModel, voter, 200, 200),
        (kn.Deffuant(time_limit=sweeps), opinions.AlgorithmicBiasModel, deffuant, 1, nodes),
    ]:
        model, configuration = peer(graph), ModelConfig.Configuration()
        for name, value in parameters.items():
            configuration.add_model_parameter(name, value)
        model.set_initial_status(configuration)
        theirs = seconds(lambda m=model, n=iterations: [m.iteration(False) for _ in range(n)])
        made = kn.spread(network, process, runs=runs, seed=1).duration.sum() * nodes
        ours = seconds(lambda p=process: kn.spread(network, p, runs=runs, seed=1))
        work = f"{type(process).__name__}, one update on {nodes:,} nodes, one core"
        yield speedup(work, ours / made, "NDlib", theirs / updates, 100)


def two_cores(network):
    """Beside hashing, which shares nothing and so shows what the machine allows."""

    def ensemble(workers):
        kn.set_workers(workers)
        return seconds(lambda: kn.spread(network, kn.SIR(), initial=0.01, runs=1000, seed=1))

    def hashing(workers):
        with ThreadPoolExecutor(workers) as pool:
            return seconds(lambda: list(pool.map(hashlib.blake2b, blocks)))

    blocks = [bytes(100 * len(network))] * 100
    gain, allowed = ensemble(1) / ensemble(2), hashing(1) / hashing(2)
    kn.set_workers(None)
    measured = f"{gain:.2f}x (hashing gains {allowed:.2f}x here)"
    return Row("SIR ensemble, two cores against one", measured, "1.7x", gain >= 1.7)


def small_outbreaks(small, large, runs):
    process = kn.SIR(transmission=0.15)
    short, long = (
        seconds(lambda n=n: kn.spread(n, process, runs=runs, seed=1)) for n in (small, large)
    )
    return Row(
        f"{runs:,} small outbreaks, {len(large):,} nodes against {len(small):,}",
        f"{long / short:.1f}x the time ({long:.3g} s against {short:.3g} s)",
        "far below 10x",
        long / short < 3,
    )


def ten_times_the_size(small, large):
    for process, initial in [
        (kn.SIR(), 0.01),
        (kn.SIS(time_limit=5), 0.01),
        (kn.Rumor(), 0.01),
        (kn.Virus(), 0.01),
        (kn.Voter(time_limit=5), None),
        (kn.Deffuant(time_limit=5), None),
        (kn.Impact(noise=1, time_limit=5), None),
    ]:
        short, long = (
            seconds(lambda n=n, p=process, i=initial: kn.spread(n, p, initial=i, runs=4, seed=1), 2)
            for n in (small, large)
        )
        yield Row(
            f"{type(process).__name__}, 4 runs, {len(large):,} nodes against {len(small):,}",
            f"{long / short:.0f}x the time ({long:.3g} s against {short:.3g} s)",
            "at most 15x",
            long / short <= 15,
        )


def memory():
    few, many = (
        peak_gigabytes(
            "import kithnet as kn\n"
            "network = kn.grow(100_000, mean_degree=6, seed=1)\n"
            f"kn.spread(network, kn.Virus(), initial=10, runs={runs}, seed=1)"
        )
        for runs in (100, 3000)
    )
    work = "Memory of 3,000 large outbreaks against 100, on 100,000 nodes"
    return Row(work, f"{many:.2f} GB against {few:.2f} GB", "no growth", many < 1.15 * few)
