"""Each process against exact values, and the epidemics against EoN."""

from functools import cache

import EoN
import networkx as nx
import numpy as np
import pytest
from scipy.linalg import expm
from scipy.stats import chisquare, ks_2samp

import kithnet as kn
from kithnet.spreading.state import CACHED_NODES

K = nx.complete_graph
RUNS = 100_000


def assert_mean(values, expected):
    """Within four standard errors."""
    assert abs(values.mean() - expected) <= 4 * values.std() / len(values) ** 0.5 + 1e-9


@pytest.mark.parametrize("process", [kn.SIR(transmission=1), kn.SEIR(transmission=1, incubation=2)])
@pytest.mark.parametrize(("nodes", "size"), [(3, 13 / 6), (4, 143 / 48)])
def test_epidemic_size_on_cliques(process, nodes, size):
    assert_mean(kn.spread(K(nodes), process, runs=RUNS, seed=1).final_size, size)


def test_sir_size_on_a_clique_in_a_network_so_large_that_arcs_are_drawn_ahead():
    nodes, transmission = 40, 0.06

    @cache
    def size(susceptible, infectious):
        if not susceptible or not infectious:
            return nodes - susceptible
        spreads = transmission * susceptible / (transmission * susceptible + 1)
        onward, back = size(susceptible - 1, infectious + 1), size(susceptible, infectious - 1)
        return spreads * onward + (1 - spreads) * back

    network = kn.Network.from_edges(list(K(nodes).edges), nodes=CACHED_NODES + 1)
    runs = kn.spread(network, kn.SIR(transmission=transmission), initial=[0], runs=RUNS, seed=1)
    assert_mean(runs.final_size, size(nodes - 1, 1))


def test_waits_are_exponential_far_into_the_tail():
    waits = 2 * kn.spread(K(1), kn.SIR(recovery=2), runs=2_000_000, seed=1).duration
    edges = np.append(np.arange(0, 11, 0.05), np.inf)
    expected = -np.diff(np.exp(-edges)) * len(waits)
    assert chisquare(np.histogram(waits, edges)[0], expected).pvalue > 0.001


def test_sir_and_seir_durations_on_one_edge():
    """Half the time the first node recovers alone; else both are infected after 1/2 on average."""
    sir = kn.spread(K(2), kn.SIR(transmission=1), runs=RUNS, seed=1)
    assert_mean(sir.duration, 1 / 2 + 1 / 2 * 3 / 2)
    assert_mean(sir.peak_time[sir.peak == 2], 1 / 2)
    # The later of one recovery and of latency plus recovery: 1 + 3/2 - their minimum, 2/3.
    seir = kn.spread(K(2), kn.SEIR(transmission=1, incubation=2), runs=RUNS, seed=1)
    assert_mean(seir.duration, 1 / 2 + 1 / 2 * (1 + 3 / 2 - 2 / 3))


def test_without_recovery_sir_ends_at_the_last_infection():
    runs = kn.spread(K(3), kn.SIR(transmission=1, recovery=0), runs=RUNS, seed=1)
    assert (runs.final_size == 3).all()
    assert_mean(runs.duration, 1 / 2 + 1 / 2)


@pytest.mark.parametrize(("transmission", "recovery"), [(1, 1), (3, 2)])
def test_sis_duration_on_one_edge(transmission, recovery):
    process = kn.SIS(transmission=transmission, recovery=recovery, time_limit=1e6)
    runs = kn.spread(K(2), process, runs=RUNS, seed=1)
    assert_mean(runs.duration, 1 / recovery + transmission / (2 * recovery**2))


def test_sis_prevalence_on_a_large_network_of_small_stars():
    """Large enough that events are drawn ahead. A state is the centre's and a count of leaves."""
    stars, leaves, transmission = 8000, 3, 1.5
    rates = np.zeros((2, leaves + 1, 2, leaves + 1))
    for ill in range(leaves + 1):
        rates[0, ill, 1, ill], rates[1, ill, 0, ill] = transmission * ill, 1
        if ill:
            rates[0, ill, 0, ill - 1] = rates[1, ill, 1, ill - 1] = ill
            rates[1, ill - 1, 1, ill] = transmission * (leaves - ill + 1)
    rates = rates.reshape(2 * (leaves + 1), -1)
    chances = expm(2 * (rates - np.diag(rates.sum(axis=1))))[-1]
    expected = chances @ np.add.outer(range(2), range(leaves + 1)).ravel() / (leaves + 1)

    network = kn.Network.from_edges([(u % stars, u) for u in range(stars * (leaves + 1))])
    process = kn.SIS(transmission=transmission, time_limit=2)
    assert_mean(
        kn.spread(network, process, initial=1.0, runs=40, seed=1).final_prevalence, expected
    )


def test_sis_reports_the_runs_that_hit_the_limit():
    runs = kn.spread(K(30), kn.SIS(transmission=0.1, time_limit=7), runs=200, seed=1)
    assert 0 < runs.timed_out.sum() < 200
    assert np.array_equal(runs.timed_out, runs.duration == 7)
    assert np.array_equal(runs.timed_out, runs.final_prevalence > 0)
    assert f"{runs.timed_out.sum()} of 200 runs were still going" in str(runs)


@pytest.fixture(scope="module")
def town():
    return nx.powerlaw_cluster_graph(300, 3, 0.3, seed=1)


def eon_runs(simulate, graph, transmission, **options):
    rng = np.random.default_rng(1)
    return [
        simulate(graph, transmission, 1, initial_infecteds=[10, 20, 30], rng=rng, **options)
        for _ in range(400)
    ]


def assert_alike(ours, theirs):
    assert ks_2samp(ours, theirs, method="asymp").pvalue > 0.001


def test_sir_has_the_distributions_of_eon(town):
    ours = kn.spread(town, kn.SIR(transmission=0.25), initial=[10, 20, 30], runs=5000, seed=1)
    theirs = eon_runs(EoN.fast_SIR, town, 0.25)
    assert_alike(ours.final_size, [r[-1] for t, s, i, r in theirs])
    assert_alike(ours.peak, [i.max() for t, s, i, r in theirs])
    assert_alike(ours.peak_time, [t[i.argmax()] for t, s, i, r in theirs])
    assert_alike(ours.duration, [t[-1] for t, s, i, r in theirs])


def test_sis_has_the_distributions_of_eon(town):
    process = kn.SIS(transmission=0.2, time_limit=4)
    ours = kn.spread(town, process, initial=[10, 20, 30], runs=5000, seed=1)
    theirs = eon_runs(EoN.fast_SIS, town, 0.2, tmax=4)
    assert_alike(ours.final_prevalence, [i[-1] / len(town) for t, s, i in theirs])
    assert_alike(ours.peak, [i.max() for t, s, i in theirs])
    assert_alike(ours.peak_time, [t[i.argmax()] for t, s, i in theirs])


@pytest.mark.parametrize(("nodes", "reach"), [(3, 11 / 4), (4, 94 / 27)])
def test_rumor_reach_on_cliques(nodes, reach):
    assert_mean(kn.spread(K(nodes), kn.Rumor(), runs=RUNS, seed=1).final_size, reach)


def test_rumor_reach_on_a_large_clique():
    clique = kn.Network.from_edges(np.column_stack(np.triu_indices(1000, 1)))
    reach = kn.spread(clique, kn.Rumor(), runs=1000, seed=1).final_size
    assert reach.mean() / 1000 == pytest.approx(0.7968, abs=0.003)


def test_rumor_probabilities_set_the_pace_on_one_edge():
    """The news passes at rate `accept`; then both stop, each at rate `stifle`."""
    runs = kn.spread(K(2), kn.Rumor(accept=0.25, stifle=0.5), runs=RUNS, seed=1)
    assert_mean(runs.duration, 4 + 1 + 2)


def test_many_rumors_at_once_keep_their_pace():
    """Large enough that calls are drawn ahead: each starter is heard at rate `accept`."""
    pairs = kn.Network.from_edges(np.arange(20_000).reshape(-1, 2))
    process = kn.Rumor(accept=0.5, time_limit=2)
    runs = kn.spread(pairs, process, initial=range(0, 20_000, 2), runs=100, seed=1)
    assert_mean(runs.final_size, 10_000 * (2 - np.exp(-1)))


def test_a_rumor_that_nobody_stifles_hits_the_limit():
    assert kn.spread(K(4), kn.Rumor(stifle=0, time_limit=5), runs=5, seed=1).timed_out.all()


def test_gossip_in_the_karate_club(karate):
    runs = kn.spread(karate, kn.Gossip(), runs=RUNS, seed=1)
    assert_mean(runs.spread_factor, 0.821856)
    assert_mean(runs.spreading_time, 1.287277)


def test_gossip_through_a_hub_reaches_only_its_own_friends():
    graph = nx.star_graph(200)
    graph.add_edges_from((1, friend) for friend in (2, 200, "outsider"))
    runs = kn.spread(graph, kn.Gossip(), initial=[1], runs=RUNS, seed=1)
    assert_mean(runs.spread_factor, (3**2 + 1) / 4**2)


def test_gossip_passes_an_edge_with_its_probability():
    runs = kn.spread(K(3), kn.Gossip(probability=0.3), runs=RUNS, seed=1)
    assert_mean(runs.spread_factor, (1 + 0.3) / 2)


def test_gossip_leaves_out_victims_without_friends():
    runs = kn.spread(kn.Network.from_edges([(0, 1)], nodes=3), kn.Gossip(), runs=100, seed=1)
    assert np.array_equal(np.isnan(runs.spread_factor), runs.friends == 0)
    assert runs.estimates()["spread_factor"].mean == 1


def test_an_opinion_wins_by_its_share_of_degree(karate):
    runs = kn.spread(karate, kn.Voter(), initial=kn.Hubs(2), runs=10_000, seed=1)
    assert not runs.timed_out.any()
    assert np.array_equal(runs.won, runs.final_share == 1)
    assert_mean(runs.won, (17 + 16) / 156)


def test_voters_on_a_triangle_agree_after_a_geometric_wait():
    """Each update ends the dispute with chance 1/3. Only the first runs stop for their curves."""
    runs = kn.spread(K(3), kn.Voter(), initial=1, runs=30_000, seed=1)
    for durations in (runs.duration[:1000], runs.duration[1000:]):
        updates = np.round(3 * durations)
        assert abs(updates.mean() - 3) < 4 * np.sqrt(6 / len(updates))
        assert abs(np.mean(updates == 1) - 1 / 3) < 4 * np.sqrt(2 / 9 / len(updates))


def test_voters_stop_at_a_limit_within_a_sweep():
    """On 50 separate edges in dispute, one update settles one."""
    pairs = kn.Network.from_edges(np.arange(100).reshape(50, 2))
    voter = kn.Voter(time_limit=0.035)
    runs = kn.spread(pairs, voter, initial=range(0, 100, 2), runs=2000, seed=1)
    assert runs.timed_out.all()
    assert np.abs(np.round(100 * runs.final_share) - 50).max() == 3


def test_voters_stop_when_each_component_agrees():
    graph = nx.disjoint_union_all([K(2), K(3), K(1)])
    runs = kn.spread(graph, kn.Voter(), initial=[0, 2, 5], runs=20_000, seed=1)
    assert not runs.timed_out.any()
    assert_mean(runs.won, 1 / 3)
    assert runs.risk.values == pytest.approx([1 / 2, 1 / 2, 1 / 3, 1 / 3, 1 / 3, 1], abs=0.015)


def test_deffuant_conserves_the_mean_opinion(karate):
    runs = kn.spread(karate, kn.Deffuant(convergence=0.3), runs=1, seed=1)
    assert runs.duration[0] > 5
    assert runs.curves.bands["mean opinion"].mean == pytest.approx(runs.mean_opinion[0], abs=1e-6)


@pytest.mark.parametrize(("confidence", "camps"), [(1, 1), (0.2, 2)])
def test_deffuant_forms_about_one_camp_for_twice_the_confidence(confidence, camps):
    runs = kn.spread(K(300), kn.Deffuant(confidence=confidence), runs=50, seed=1)
    assert np.median(runs.camps) == camps
    assert np.median(runs.largest_camp) == pytest.approx(1 / camps, abs=0.06)


def test_deffuant_without_confidence_keeps_uniform_opinions():
    runs = kn.spread(nx.path_graph(10_000), kn.Deffuant(confidence=0), runs=5, seed=1)
    assert runs.disagreement == pytest.approx(12**-0.5, abs=0.005)
    assert not runs.camps.any()


@pytest.mark.parametrize(("self_support", "field"), [(0, 0), (2.5, 0), (1, 3), (1, -2)])
def test_followers_flip_exactly_when_the_leader_outweighs_them(self_support, field):
    followers = 9
    needed = followers - 1 + self_support - field
    for strength, share in [(needed, 0.1), (needed + 0.01, 1)]:
        process = kn.Impact(strength=strength, self_support=self_support, field=field)
        assert kn.spread(K(followers + 1), process, runs=1).final_share[0] == share


def test_impact_updates_all_nodes_at_once():
    process = kn.Impact(self_support=0, field=0.5)
    runs = kn.spread(nx.path_graph(6), process, initial=[0], runs=1)
    assert runs.curves.bands["holding the opinion"].mean * 6 == pytest.approx([1, 2, 3, 4, 5, 6])


def test_noise_flips_with_the_logistic_probability():
    process = kn.Impact(strength=2, self_support=1, noise=4, time_limit=1)
    runs = kn.spread(K(2), process, runs=RUNS, seed=1)
    assert_mean(runs.final_share == 1, 1 / (1 + np.exp(-2 * (2 - 1) / 4)))


def test_virus_size_on_a_clique():
    runs = kn.spread(K(12), kn.Virus(open=0.3), runs=RUNS, seed=1)
    assert_mean(runs.final_size, 1 + 11 * 0.3)
    assert (runs.mailed == 12).all()


def test_a_virus_moves_one_step_a_round():
    runs = kn.spread(nx.path_graph(1000), kn.Virus(open=1), initial=[0], runs=1)
    assert (runs.duration[0], runs.peak[0]) == (999, 1)
    assert runs.curves.bands["ever infected"].mean * 1000 == pytest.approx(runs.curves.times + 1)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (kn.SIR, "transmission", -1),
        (kn.SEIR, "incubation", -0.5),
        (kn.SIS, "time_limit", -1),
        (kn.Rumor, "stifle", 1.5),
        (kn.Gossip, "probability", 2),
        (kn.Virus, "open", 1.01),
        (kn.Deffuant, "convergence", 0.6),
        (kn.Impact, "noise", -1),
    ],
)
def test_impossible_options_are_named(kind, name, value):
    with pytest.raises(kn.ParameterError, match=f"{name} must be .* not {value}"):
        kind(**{name: value})
