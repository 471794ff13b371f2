import pytest
from scipy.stats import chisquare

from kithnet.errors import ParameterError
from kithnet.runtime.streams import below, child_seed, resolve_seed, stream


def test_a_stream_depends_on_its_seed_and_path_alone():
    addresses = [(1,), (2,), (1, 0), (1, 1), (1, 0, 0), (1, 0, 1), (1, 1, 0)]
    draws = [stream(*address).random() for address in addresses]
    assert len(set(draws)) == len(addresses)
    assert draws == [stream(*address).random() for address in addresses]


def test_child_seeds_differ_and_survive_json():
    seeds = {child_seed(1, index) for index in range(1000)}
    assert len(seeds) == 1000
    assert all(float(seed) == seed == resolve_seed(seed) for seed in seeds)


def test_an_absent_seed_is_drawn_afresh():
    assert resolve_seed(0) == 0
    assert len({resolve_seed(None) for _ in range(5)}) > 1


@pytest.mark.parametrize("seed", [-1, 0.5, "1", True])
def test_impossible_seeds(seed):
    with pytest.raises(ParameterError, match="seed"):
        resolve_seed(seed)


def test_below_is_uniform():
    rng = stream(1)
    draws = [below(rng, 7) for _ in range(7000)]
    assert set(draws) == set(range(7))
    assert chisquare([draws.count(value) for value in range(7)]).pvalue > 0.001
