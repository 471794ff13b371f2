import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import networks

import kithnet as kn
from kithnet.models import is_model_file

VERSION_1 = Path(__file__).parent / "version-1"


@pytest.fixture(scope="module")
def document(karate, tmp_path_factory):
    source = nx.disjoint_union_all([karate.to_networkx(), nx.cycle_graph(4), nx.empty_graph(2)])
    path = tmp_path_factory.mktemp("model") / "model.json"
    kn.fit(source, seed=1).save(path)
    return path.read_text()


@given(networks(max_nodes=80, min_edges=1))
def test_edges_are_counted_only_between_groups_of_five(network):
    for profile in kn.fit(network, seed=1).profiles:
        members = profile.members
        strata = np.bincount(np.array(profile.strata)[members.kind], profile.headcounts)
        assert len(strata) == 1 or strata.min() >= 5
        if len(profile.community_ties.number):
            assert np.bincount(members.community, members.number).min() >= 5


def test_the_file_holds_no_name_folder_or_condition(cli, tmp_path):
    edges = nx.karate_club_graph().edges
    Path("private").mkdir()
    rows = "".join(f"person{u},person{v},kept\n" for u, v in edges)
    Path("private/log.csv").write_text("source,target,state\n" + rows)
    where = "state = 'kept'"
    assert cli("fit", tmp_path / "private/log.csv", "--where", where, "-o", "m.json").status == 0
    text = Path("m.json").read_text()
    assert not any(word in text for word in ("person", "private", "kept"))


def test_a_saved_model_loads_equal_and_draws_the_same(karate, tmp_path):
    model = kn.fit(karate)
    model.save(tmp_path / "model.json")
    loaded = kn.load(tmp_path / "model.json")
    assert loaded == model == kn.fit(karate, seed=model.provenance.seed)
    assert loaded.provenance.kithnet == kn.__version__
    assert loaded.sample(seed=1) == model.sample(seed=1)


def test_a_file_too_large_to_load_is_not_written(karate, tmp_path, monkeypatch):
    monkeypatch.setattr("kithnet.models.base.MAX_FILE_BYTES", 100)
    with pytest.raises(kn.OutputError, match="over the limit"):
        kn.fit(karate, seed=1).save(tmp_path / "model.json")
    assert not (tmp_path / "model.json").exists()


def test_a_reformatted_file_is_the_same_model(document, tmp_path):
    plain, edited = tmp_path / "plain.json", tmp_path / "edited.json"
    plain.write_text(document)
    text = json.dumps(json.loads(document), indent=8, sort_keys=True)
    edited.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert is_model_file(edited)
    assert kn.load(edited) == kn.load(plain)


def test_many_small_components_make_a_small_file(tmp_path):
    kn.fit(kn.Network.from_edges(np.arange(40_000).reshape(-1, 2))).save(tmp_path / "model.json")
    assert (tmp_path / "model.json").stat().st_size < 2000


@pytest.mark.parametrize("mean_degree", [2.1, 3, 6, 40])
def test_a_profile_takes_under_a_third_of_the_edge_list(mean_degree, tmp_path):
    network = kn.grow(round(40_000 / mean_degree), edges=20_000, seed=1)
    kn.fit(network, seed=1).save(tmp_path / "model.json")
    kn.write(network, tmp_path / "edges.csv")
    assert (tmp_path / "model.json").stat().st_size < (tmp_path / "edges.csv").stat().st_size / 3


@pytest.mark.parametrize("path", sorted(VERSION_1.glob("*.json")), ids=lambda path: path.stem)
def test_files_of_format_version_1_open_whole(path, tmp_path):
    model = kn.load(path)
    model.save(tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(path.read_text())
    sample = model.sample(seed=1)
    assert (sample.node_count, sample.edge_count) == (model.nodes, model.edges)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "source,target\n1,2\n", "not a model file"),
        (lambda text: "[]", "not a model file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer release"),
        (lambda text: text.replace('"replica"', '"other"'), "one of replica, growth"),
        (lambda text: text.replace('"nodes": 40', '"nodes": 41'), "hold 40 nodes"),
        (lambda text: text.replace('"degrees":[', '"degrees":[-', 1), "damaged"),
        (lambda text: text.replace('"degrees":[', '"degrees":[9', 1), "inconsistent"),
    ],
)
def test_a_damaged_file_gets_a_clear_error(document, damage, cause, tmp_path):
    (tmp_path / "model.json").write_text(damage(document))
    with pytest.raises(kn.InputError, match=cause):
        kn.load(tmp_path / "model.json")


def places(value):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(child, dict | list):
            yield from places(child)


@settings(max_examples=300)
@given(st.data())
def test_a_mangled_file_gives_a_network_or_an_error(document, tmp_path, data):
    mangled = json.loads(document)
    holder, key = data.draw(st.sampled_from(list(places(mangled))))
    holder[key] = data.draw(st.sampled_from([0, 1, 2, 7, 2**31 - 1, 2**70, -1, 0.5, None, "", []]))
    (tmp_path / "model.json").write_text(json.dumps(mangled))
    try:
        model = kn.load(tmp_path / "model.json")
    except kn.InputError:
        return
    assert len(model.sample(seed=1)) == 40
