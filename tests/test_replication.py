import html
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import kithnet as kn
from kithnet.models.growth import GrowthModel
from kithnet.output_folder import MANIFEST, whole_folder

EXAMPLES = Path(__file__).parents[1] / "examples"
DEMO = EXAMPLES / "synthetic-messages.csv"


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def publish(folder, **files):
    with whole_folder(folder) as draft:
        for name, text in files.items():
            (draft / f"sample-{name[1:]}.csv").write_text(text)


def test_the_demo_log_is_what_its_script_makes(tmp_path):
    subprocess.run([sys.executable, EXAMPLES / "make_messages.py", tmp_path / "log"], check=True)
    assert (tmp_path / "log").read_bytes() == DEMO.read_bytes()
    assert DEMO.read_text().startswith("# Synthetic")


def test_main_job_and_the_command_that_repeats_it(cli):
    Path("private").mkdir()
    Path("private/log.csv").write_bytes(DEMO.read_bytes())
    reading = ["--mutual", "--largest-component", "--where", "sender <> 'u017'"]
    done = cli("replicate", "private/log.csv", *reading, "--count", 2, "-o", "secret", "--json")
    assert done.status == 0, done.err
    first, document = contents("secret"), json.loads(done.out)
    assert set(first) == {"model.json", "sample-1.csv", "sample-2.csv", "report.html", MANIFEST}
    assert f"Seed {document['seed']}" in done.err
    model = kn.load("secret/model.json")
    assert model.kind == "replica"
    assert model.provenance.options.items() >= {"mutual": True, "where": "..."}.items()
    for place, sample in enumerate(model.samples(2, seed=document["seed"]), 1):
        kn.write(sample, "again.csv")
        assert Path("again.csv").read_bytes() == first[f"sample-{place}.csv"]
        assert document["measures"]["clustering"]["values"][place - 1] == kn.clustering(sample)
    for text in first.values():
        assert not re.search(rb"\bu\d\d\d\b|private|secret", text)

    command = html.unescape(
        " ".join(re.findall("<span>(.*?)</span>", first["report.html"].decode()))
    )
    known = {"log.csv": "private/log.csv", "CONDITION": reading[-1]}
    assert cli(*(known.get(word, word) for word in shlex.split(command)[1:])).status == 0
    assert contents("out") == first


def test_unreached_measures_are_named_and_samples_come_again():
    real = kn.read(DEMO, mutual=True).largest_component()
    result = kn.replicate(real, model="growth", count=2, scale=2, seed=1)
    assert result.unreached == [aim.measure for aim in result.model.reached if not aim.met] != []
    assert "the growth model cannot reach" in result.verdict
    assert result["nodes"].mean == 2 * real.node_count
    assert tuple(map(kn.clustering, result.samples())) == result["clustering"].values


def test_a_rerun_replaces_its_own_files_only(tmp_path):
    publish(tmp_path, s1="a", s2="b", s3="c")
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "sample-1.csv").chmod(0o600)
    publish(tmp_path, s1="new")
    assert (tmp_path / "sample-1.csv").stat().st_mode & 0o777 == 0o600
    after = contents(tmp_path)
    assert after.pop(MANIFEST)
    assert after == {"sample-1.csv": b"new", "notes.txt": b"mine"}


@pytest.mark.parametrize("name", ["sample-1.csv", "sample-9.csv", "report.html", "model.json"])
def test_a_users_file_under_a_results_name_stops_the_run(tmp_path, name):
    publish(tmp_path, s1="a")
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(kn.OutputError, match=name):
        publish(tmp_path, s1="new")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), kn.OutputError)],
)
def test_a_failed_run_leaves_things_as_they_were(tmp_path, karate, monkeypatch, failure, raised):
    def fail(*arguments, **options):
        raise failure

    publish(tmp_path, s1="a", s2="b")
    before = contents(tmp_path)
    monkeypatch.setattr("kithnet.replication.write_report", fail)
    model = GrowthModel(nodes=34, edges=78)
    for folder in (tmp_path, tmp_path / "new"):
        with pytest.raises(raised):
            kn.replicate(karate, folder, model=model, count=1)
    assert contents(tmp_path) == before


def test_an_interruption_amid_the_swap_does_not_mix_runs(tmp_path, monkeypatch):
    publish(tmp_path, s1="a", s2="b", s3="c")
    move, interruptions = Path.replace, [KeyboardInterrupt()]

    def interrupted(path, target):
        move(path, target)
        if target.suffix == ".csv" and interruptions:
            raise interruptions.pop()

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        publish(tmp_path, s1="new", s2="new")
    assert [path.read_text() for path in tmp_path.glob("*.csv")] == ["new", "new"]
    publish(tmp_path, s1="and a rerun accepts them")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["out/sample-1.csv", "-o", "out"], "is an input"),
        ([DEMO, "-o", "out/sample-1.csv"], "is a file"),
        ([DEMO, "-o", "out", "--count", 0], "count"),
        ([DEMO, "-o", "out", "--scale", -1], "-1"),
        ([DEMO, "-o", "out", "--scale", 2, "--nodes", 9], "not both"),
        ([DEMO, "-o", "out", "--model", "best"], "best"),
        ([DEMO, "-o", "out", "--plot", "plot.bmp"], "plot.bmp"),
    ],
)
def test_mistakes_are_refused_before_any_work(cli, arguments, cause):
    publish("out", s1="source,target\n0,1\n")
    before = contents("out")
    done = cli("replicate", *arguments)
    assert done.status == 2
    assert cause in done.err
    assert len(done.err.splitlines()) == 1
    assert contents("out") == before
