import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import optimize, special, stats
from support import networks

import kithnet as kn
from kithnet.measures.degrees import degree_products
from kithnet.measures.exponent import power_law_of_counts
from kithnet.measures.neighbors import sum_over_neighbors


@given(networks(min_edges=1))
def test_small_networks_agree_with_networkx(network):
    graph, degrees = network.to_networkx(), network.degrees
    assert degree_products(network) == nx.s_metric(graph)
    assert kn.leaf_share(network) == np.mean(degrees == 1)
    shares = {k: np.mean(degrees == k) for k in set(degrees)}
    assert dict(zip(*kn.degree_distribution(network), strict=True)) == shares
    expected = {k: mean for k, mean in nx.average_degree_connectivity(graph).items() if k}
    assert dict(zip(*kn.neighbor_degree_by_degree(network), strict=True)) == pytest.approx(expected)
    occurring, counts = np.unique(degrees[degrees > 0], return_counts=True)
    if len(occurring) == 1:
        assert math.isnan(kn.tail_index(network))
        assert math.isnan(kn.assortativity(network))
    else:
        slope = np.polyfit(np.log(occurring), np.log(counts), 1)[0]
        assert kn.tail_index(network) == pytest.approx(-slope, abs=1e-9)
        correlation = nx.degree_assortativity_coefficient(graph)
        assert kn.assortativity(network) == pytest.approx(correlation, abs=1e-9)


@given(networks(), networks())
def test_degree_distance_is_kolmogorov_smirnov(first, second):
    at = np.arange(30)
    below = [stats.ecdf(network.degrees).cdf.evaluate(at) for network in (first, second)]
    assert kn.degree_distance(first, second) == pytest.approx(np.abs(below[0] - below[1]).max())


@pytest.mark.parametrize("pairs", [1024, 1025, 900_000])
def test_sums_over_neighbors_cross_blocks_and_spans(pairs):
    rng = np.random.default_rng(1)
    hubs = 3 * (1000 * rng.random(pairs) ** 4).astype(int)
    network = kn.Network.from_edges(np.column_stack((hubs, 3000 + 2 * np.arange(pairs))))
    values, totals = rng.random(len(network)), np.full(len(network), np.nan)
    sum_over_neighbors(network, values, totals)
    np.testing.assert_allclose(totals, network.to_scipy() @ values, atol=1e-9)


def test_a_hub_whose_cube_passes_64_bits():
    leaves = np.arange(1, 2_200_001)
    star = kn.Network.from_edges(np.column_stack((0 * leaves, leaves)))
    assert kn.assortativity(star) == -1
    assert kn.s_metric(star) == 1


def likeliest_exponent(values, cutoff):
    mean_log = np.log(values[values >= cutoff]).mean()
    return optimize.minimize_scalar(
        lambda exponent: exponent * mean_log + np.log(special.zeta(exponent, cutoff)),
        bounds=(1.001, 100),
        options={"xatol": 1e-9},
    ).x


def test_the_exponent_is_not_capped():
    values = stats.zipf.rvs(3.6, size=5000, random_state=1)
    fitted = power_law_of_counts(np.bincount(values), cutoff=1)
    assert fitted == (pytest.approx(3.648, abs=5e-4), 1)


@pytest.mark.parametrize("seed", range(4))
def test_the_fit_agrees_with_a_plain_search(seed):
    rng = np.random.default_rng(seed)
    values = np.concatenate((rng.zipf(2.2 + seed / 2, 2000), 1 + rng.poisson(2 + seed, 1000)))

    def distance(cutoff):
        exponent, tail = likeliest_exponent(values, cutoff), np.sort(values[values >= cutoff])
        at = np.arange(cutoff, tail[-1] + 2)
        law = special.zeta(exponent, at) / special.zeta(exponent, cutoff)
        return np.abs(1 - tail.searchsorted(at) / len(tail) - law).max()

    cutoff = min((k for k in np.unique(values)[:-1] if np.sum(values >= k) >= 10), key=distance)
    expected = pytest.approx(likeliest_exponent(values, cutoff), rel=1e-5), cutoff
    assert power_law_of_counts(np.bincount(values)) == expected


def test_a_very_steep_law_stays_finite():
    counts = np.zeros(1002, int)
    counts[1000:] = 999, 1
    assert power_law_of_counts(counts).exponent == pytest.approx(1000 * math.log(1000), rel=0.01)


def test_a_cutoff_is_checked(karate):
    assert math.isnan(kn.power_law(karate, cutoff=17).exponent)
    with pytest.raises(kn.ParameterError, match="cutoff must be at least 1, not 0"):
        kn.power_law(karate, cutoff=0)
