import dataclasses
import json
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from support import needs_public_data, networks

import kithnet as kn
from benchmarks.public import catalogue, public_network
from kithnet.measures import PAPER_MEASURES
from kithnet.measures.survey import DEFINITIONS


@given(networks())
def test_all_ways_of_measuring_agree_and_undefined_measures_have_reasons(network):
    measures = kn.measure(network)
    for name in (*PAPER_MEASURES, "transitivity", "assortativity", "modularity", "degeneracy"):
        alone = getattr(kn, name)(network)
        assert getattr(measures, name) == (None if math.isnan(alone) else alone)
        assert kn.measure_some(network, [name]) == {name: getattr(measures, name)}
    assert set(measures.undefined) == {n for n in DEFINITIONS if getattr(measures, n) is None}
    assert all(reason and reason in str(measures) for reason in measures.undefined.values())
    assert sum(measures.degree_distribution.values()) == measures.nodes
    json.dumps(dataclasses.asdict(measures), allow_nan=False)


@pytest.mark.parametrize("nodes", [0, 1])
def test_networks_without_edges(nodes):
    measures = kn.measure(nx.empty_graph(nodes))
    assert (measures.nodes, measures.components, measures.path_length) == (nodes, nodes, None)


def test_the_karate_club(karate):
    measures = kn.measure(karate)
    assert (measures.triangles, measures.degeneracy, measures.max_degree) == (45, 4, 17)
    assert measures.path_length_error == 0
    assert measures.random_clustering == pytest.approx(78 / 561)
    assert measures.random_path_length == pytest.approx(math.log(34) / math.log(156 / 34))
    assert "<td" in measures._repr_html_()
    assert repr(measures) == str(measures.table())
    with pytest.raises(dataclasses.FrozenInstanceError):
        measures.nodes = 1


def test_the_table_says_when_the_path_length_is_sampled():
    measures = kn.measure(nx.barabasi_albert_graph(2000, 2, seed=1), exact=False)
    assert measures.path_length_error > 0
    assert "±" in str(measures)


def test_results_do_not_depend_on_the_workers():
    rng = np.random.default_rng(1)
    network = kn.Network.from_edges((8000 * rng.random((450_000, 2)) ** 1.5).astype(int))
    try:
        results = [kn.set_workers(count) or kn.measure(network) for count in (1, 3)]
    finally:
        kn.set_workers(None)
    assert results[0] == results[1]


def test_an_unknown_measure_lists_the_known_ones(karate):
    with pytest.raises(kn.ParameterError, match=r"path_length.*not 'girth'"):
        kn.measure_some(karate, ["girth"])


@needs_public_data
@pytest.mark.parametrize("name", catalogue())
def test_public_networks(name):
    row = catalogue()[name]
    names = [name for name in DEFINITIONS if row.get(name)]
    for measure, value in kn.measure_some(public_network(name), names).items():
        last_digit = 5.1e-5 if measure == "s_metric" else 5.1e-7
        assert value == pytest.approx(float(row[measure]), abs=last_digit), measure
