"""What every registered process promises."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from pkgutil import resolve_name

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from support import networks

import kithnet as kn
from kithnet.spreading.processes import PROCESSES

pytestmark = pytest.mark.parametrize(
    "kind", [*map(resolve_name, PROCESSES.values())], ids=PROCESSES
)


def assert_same(first, second):
    assert first.frame().equals(second.frame())
    assert first.curves.frame().equals(second.curves.frame())
    if getattr(first, "risk", None):
        assert np.array_equal(first.risk.values, second.risk.values)


def test_it_is_public_under_its_name(kind):
    assert getattr(kn, kind.__name__) is kind is resolve_name(PROCESSES[kind.name])


def test_the_result_depends_on_the_seed_alone(kind, karate):
    kn.set_workers(1)
    alone = kn.spread(karate, kind(), runs=50)
    kn.set_workers(3)
    threaded = kn.spread(karate, kind(), runs=50, seed=alone.seed)
    kn.set_workers(None)
    with ThreadPoolExecutor(2) as pool:
        elsewhere = kn.spread(karate, kind(), runs=50, seed=alone.seed, executor=pool)
    assert_same(alone, threaded)
    assert_same(alone, elsewhere)


def test_more_runs_extend_fewer(kind, karate):
    few, many = (kn.spread(karate, kind(), runs=runs, seed=1) for runs in (10, 30))
    assert few.frame().equals(many.frame().head(10))


def test_a_run_may_be_paused_anywhere(kind):
    """One worker's long batches are paused midway; batches of a single run are not."""
    network = nx.gnm_random_graph(600, 3000, seed=1)
    limit = {"time_limit": 10} if hasattr(kind, "time_limit") else {}
    with ThreadPoolExecutor(1) as pool:
        unpaused = kn.spread(network, kind(**limit), runs=128, seed=1, executor=pool)
    kn.set_workers(1)
    paused = kn.spread(network, kind(**limit), runs=1000, seed=1)
    kn.set_workers(None)
    assert unpaused.frame().equals(paused.frame().head(128))


@hypothesis_settings(max_examples=15)
@given(network=networks())
def test_results_hold_together_on_any_network(kind, network):
    runs = kn.spread(network, kind(), runs=20, seed=1)
    assert len(runs) == runs.frame().height == 20
    assert set(runs.headline) <= set(runs.outcomes())
    assert hasattr(runs, "timed_out") == hasattr(kind, "time_limit")
    for name, outcome in runs.outcomes().items():
        assert (outcome.counted >= 0).all(), name
        assert not outcome.is_share or (outcome.counted <= 1).all(), name
    assert runs.curves.times[0] == 0
    assert (np.diff(runs.curves.times) > 0).all()
    for band in runs.curves.bands.values():
        levels = np.array([band.q05, band.q25, band.median, band.q75, band.q95])
        assert (np.diff(levels, axis=0) >= -1e-9).all()
        assert 0 <= levels.min() <= levels.max() <= 1
    if hasattr(runs, "risk"):
        assert runs.risk.values.mean() == pytest.approx(runs.estimates()["final_share"].mean)


@pytest.mark.parametrize("network", [nx.empty_graph(1), nx.empty_graph(3)], ids=["one", "three"])
def test_it_ends_at_once_without_edges(kind, network):
    runs = kn.spread(network, kind(), runs=3, seed=1)
    assert not np.any(getattr(runs, "timed_out", False))
    assert str(runs)


def test_it_ends_whichever_option_is_zero(kind, karate):
    for option in fields(kind):
        if option.name != "convergence":
            assert len(kn.spread(karate, kind(**{option.name: 0}), runs=3, seed=1)) == 3


def test_it_runs_under_every_intervention(kind, karate):
    interventions = [None, kn.Immunize(0.2, "degree"), kn.Immunize(1), kn.RemoveContacts(1)]
    scenarios = kn.spread_scenarios(karate, kind(), interventions=interventions, runs=8, seed=1)
    assert scenarios[0].frame().equals(kn.spread(karate, kind(), runs=8, seed=1).frame())
    assert all(name in str(scenarios) for name in scenarios.names)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "1", None])
def test_it_refuses_options_that_are_not_numbers(kind, value):
    for option in fields(kind):
        with pytest.raises(kn.ParameterError, match=option.name):
            kind(**{option.name: value})


def test_its_command_gives_the_same_result(kind, cli, karate):
    kn.write(karate, "club.csv")
    done = cli("spread", kind.name, "club.csv", "--seed", 1, "--json", "-o", "runs.csv")
    expected = kn.spread(kn.read("club.csv"), kind(), seed=1)
    printed = json.loads(done.out)
    assert printed["runs"] == kind.default_runs
    for name, estimate in expected.estimates().items():
        assert printed[name]["mean"] == (None if np.isnan(estimate.mean) else estimate.mean)


def test_its_help_states_each_default(kind, cli):
    shown = cli("spread", kind.name, "--help").out
    # One line an option, however the console's width has wrapped them.
    lines = [" ".join(each.replace("│", " ").split()) for each in re.split(r"│ (?=--)", shown)]
    defaults = {option.name: option.default for option in fields(kind)}
    for name, default in (defaults | {"runs": kind.default_runs}).items():
        flag = f"--{name.replace('_', '-')} "
        [line] = [line for line in lines if line.startswith(flag)]
        assert f". [default: {default}]" in line
