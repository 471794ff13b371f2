"""Starting points, interventions, models, curves, intervals and stopping."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import kithnet as kn
from kithnet.models.base import Model
from kithnet.runtime import progress
from kithnet.spreading.curves import QUANTILES, Band
from kithnet.spreading.estimates import Outcome, difference, estimate
from kithnet.spreading.starts import Start

STILL = kn.SIR(transmission=0)
CERTAIN = kn.Virus(open=1)


@dataclass(frozen=True, kw_only=True)
class BrokenPath(Model):
    """A path with one edge missing, so that each network has its own size of outbreak."""

    kind = "broken path"
    fit = design = summary = None

    def draw(self, nodes, seed):
        edges = np.column_stack([np.arange(nodes - 1), np.arange(1, nodes)])
        return kn.Network.from_edges(np.delete(edges, 2 + seed % (nodes - 3), 0), nodes=nodes)


@pytest.mark.parametrize(("initial", "count"), [(1, 1), (34, 34), (0.5, 17), (1e-9, 1), (1.0, 34)])
def test_random_starters_are_distinct_and_uniform(karate, initial, count):
    runs = kn.spread(karate, STILL, initial=initial, runs=20_000, seed=1)
    assert (runs.final_size == count).all()
    assert runs.risk.values == pytest.approx(count / 34, abs=0.015)


def test_hubs_start(karate):
    risk = kn.spread(karate, STILL, initial=kn.Hubs(3), runs=2).risk
    assert np.flatnonzero(risk.values).tolist() == [0, 32, 33]


def test_named_nodes_start_and_keep_their_labels():
    graph = nx.Graph([("007", 7), (7, "7"), ("7", (1, 2)), ((1, 2), 8)])
    risk = kn.spread(graph, STILL, initial=[7, (1, 2), "8", 7], runs=2).risk
    assert [risk[name] for name in graph] == [0, 1, 0, 1, 1]
    assert kn.spread(graph, STILL, initial="007", runs=2).risk.highest(1) == {"007": 1}
    assert risk.frame()["node"].to_list() == ["7", "(1, 2)", "8", "007", "7"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"initial": ["nobody"]}, "no node named 'nobody'"),
        ({"initial": []}, "names no node"),
        ({"initial": 35}, "from 1 to 34, not 35"),
        ({"initial": 0}, "initial must be above 0"),
        ({"initial": 2.5}, "whole number"),
        ({"runs": 0}, "runs must be"),
        ({"runs": 10**12}, "runs must be"),
        ({"draws": 0}, "draws must be"),
        ({"major": 2}, "major must be"),
        ({"scale": 2}, "applies to models"),
        ({"intervention": 0.1}, "expected Immunize"),
        ({"executor": "tcp://127.0.0.1:8786"}, "executor must be"),
    ],
)
def test_impossible_requests_are_named(karate, options, message):
    with pytest.raises(kn.ParameterError, match=message):
        kn.spread(karate, kn.SIR(), **options)


def test_what_has_no_starters_or_names_refuses_them(karate):
    with pytest.raises(kn.ParameterError, match="no starting nodes"):
        kn.spread(karate, kn.Deffuant(), initial=1)
    with pytest.raises(kn.ParameterError, match="no named nodes"):
        kn.spread(BrokenPath(nodes=9, edges=7), STILL, initial=["0"])


def test_immunising_by_degree_takes_the_hubs(karate):
    hubs_out = kn.Immunize(3 / 34, "degree")
    risk = kn.spread(karate, CERTAIN, intervention=hubs_out, runs=2000, seed=1).risk
    assert np.flatnonzero(risk.values == 0).tolist() == [0, 32, 33]


def test_named_starters_are_never_immunised(karate):
    runs = kn.spread(karate, CERTAIN, initial=[33], intervention=kn.Immunize(1, "degree"), runs=5)
    assert runs.risk.highest(2) == {"33": 1, "0": 0}


def test_random_immunisation_is_drawn_afresh():
    runs = kn.spread(
        nx.complete_graph(10), CERTAIN, intervention=kn.Immunize(0.3), runs=500, draws=500, seed=1
    )
    assert (runs.final_size == 7).all()
    assert runs.risk.values == pytest.approx(0.7, abs=0.08)


def test_acquaintance_immunisation_is_asking_random_people_for_a_friend(karate):
    rng, trials = np.random.default_rng(1), 3000
    fast = sum(
        ~kn.Immunize(5 / 34, "acquaintance").apply(karate, Start(), rng)[1] for _ in range(trials)
    )
    naive = np.zeros(34)
    for _ in range(trials):
        named = set()
        while len(named) < 5:
            friends = karate.neighbors(int(rng.integers(34)))
            named.add(friends[rng.integers(len(friends))])
        naive[list(named)] += 1
    assert fast / trials == pytest.approx(naive / trials, abs=0.045)


def test_removing_contacts_leaves_the_rest(karate):
    left, kept = kn.RemoveContacts(0.5).apply(karate, Start(), np.random.default_rng(1))
    assert kept.all()
    assert (left.node_count, left.edge_count) == (34, 39)
    assert set(map(tuple, left.edges)) < set(map(tuple, karate.edges))


def test_a_model_gives_fresh_networks_and_wider_intervals():
    model = BrokenPath(nodes=100, edges=98)
    runs = kn.spread(model, CERTAIN, initial=kn.Hubs(1), runs=1000, draws=10, scale=2, seed=1)
    sizes = runs.final_size[:10]
    assert (runs.setting.nodes, runs.risk) == (200, None)
    assert len(set(sizes)) > 5
    assert np.array_equal(runs.final_size, np.tile(sizes, 100))
    interval = stats.ttest_1samp(sizes, 0).confidence_interval()
    found = runs.estimates()["final_size"]
    assert (found.low, found.high) == pytest.approx(interval)


def test_curves_follow_the_exact_decay():
    curves = kn.spread(nx.empty_graph(200), kn.SIR(recovery=2), initial=1.0, seed=1).curves
    alive = np.exp(-2 * curves.times)
    assert 128 <= len(curves.times) <= 257
    assert curves.bands["infectious"].mean == pytest.approx(alive, abs=0.005)
    upper = stats.binom.ppf(0.95, 200, alive) / 200
    assert curves.bands["infectious"].q95 == pytest.approx(upper, abs=0.015)


def test_curves_describe_the_major_outbreaks(karate):
    runs = kn.spread(karate, kn.SIR(), major=0.5, runs=500, seed=1)
    assert np.array_equal(runs.major, runs.final_size >= 17)
    assert runs.curves.over == f"{runs.major.sum()} major outbreaks"
    reached = runs.curves.bands["ever infected"].mean
    assert reached[[0, -1]] * 34 == pytest.approx([1, runs.final_size[runs.major].mean()])


@pytest.mark.parametrize("options", [{"initial": 2}, {"major": 0.9}])
def test_curves_describe_all_runs_from_many_starters_or_with_few_major(karate, options):
    runs = kn.spread(karate, kn.SIR(transmission=0.5), runs=500, seed=1, **options)
    assert runs.major.any()
    assert runs.curves.over == "500 runs"


def test_bands_are_numpys_quantiles():
    values = np.random.default_rng(1).random((37, 5))
    _, *quantiles = vars(Band.over(values)).values()
    assert np.array(quantiles) == pytest.approx(np.quantile(values, QUANTILES, axis=0))


def test_intervals_agree_with_scipy():
    first, second = np.random.default_rng(1).random((2, 5000))
    chance = estimate(Outcome("", first < 0.01), 5000)
    wilson = stats.binomtest(int((first < 0.01).sum()), 5000).proportion_ci(method="wilson")
    assert (chance.low, chance.high) == pytest.approx(wilson, rel=1e-3)
    change = difference(Outcome("", first), Outcome("", second), 5000)
    paired = stats.ttest_rel(first, second).confidence_interval()
    assert (change.low, change.high) == pytest.approx(paired)
    some = estimate(Outcome("", first + 1, among=second < 0.001), 5000)
    plain = stats.ttest_1samp(first[second < 0.001] + 1, 0).confidence_interval()
    assert (some.low, some.high) == pytest.approx(plain)


def test_changes_are_from_the_same_networks_baseline():
    cliques = {"small": nx.complete_graph(10), "large": nx.complete_graph(30)}
    scenarios = kn.spread_scenarios(
        cliques, CERTAIN, interventions=[None, kn.Immunize(0.1)], runs=4
    )
    assert scenarios.names[1] == "small, immunise 10% at random"
    assert [change["final_size"].mean for change in scenarios.changes()] == [0, -1, 20, -3]
    assert scenarios.frame().height == 16
    assert scenarios.risk_frame().height == 80


def test_results_show_names_as_text(karate):
    page = kn.spread_scenarios({"<b>": karate, "=1": karate}, STILL, runs=2)._repr_html_()
    assert "&lt;b&gt;" in page
    assert "<b>" not in page


def test_processes_give_the_same_result_as_threads(karate):
    options = {"interventions": [None, kn.Immunize(0.1)], "runs": 200, "seed": 1}
    here = kn.spread_scenarios(karate, kn.SIR(), **options)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        there = kn.spread_scenarios(karate, kn.SIR(), executor=pool, **options)
    assert here.frame().equals(there.frame())
    assert here.curves_frame().equals(there.curves_frame())
    assert here.risk_frame().equals(there.risk_frame())


@pytest.mark.parametrize("runs", [1, 4])
def test_an_endless_run_reports_progress_and_can_be_interrupted(monkeypatch, runs):
    heard = []

    def advance(amount):
        heard.append(amount)
        if len(heard) >= 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(progress.display, "bar", lambda *_: nullcontext(advance))
    with pytest.raises(KeyboardInterrupt):
        kn.spread(nx.complete_graph(50), kn.SIS(time_limit=1e15), initial=10, runs=runs, seed=1)
    assert 0 < sum(heard) < 1


@pytest.mark.parametrize("threads", [None, 2])
def test_progress_adds_up_to_all_runs(monkeypatch, karate, threads):
    heard = []
    monkeypatch.setattr(progress.display, "bar", lambda *_: nullcontext(heard.append))
    with ThreadPoolExecutor(threads) if threads else nullcontext() as pool:
        kn.spread_scenarios([karate, karate], kn.SIR(), runs=300, executor=pool)
    assert sum(heard) == pytest.approx(600)
