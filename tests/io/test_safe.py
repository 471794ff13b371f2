"""Output appears whole or not at all."""

import os
import stat
import subprocess
import sys
import threading

import pytest

import kithnet as kn
from kithnet.io.safe import check_outputs, whole_file

posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes, links and file size limits")


@pytest.fixture
def earlier(tmp_path):
    (file := tmp_path / "out.csv").write_text("earlier")
    return file


def test_an_interrupted_write_changes_nothing(earlier):
    with pytest.raises(KeyboardInterrupt), whole_file(earlier) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_text() == "earlier"


def test_a_killed_write_leaves_the_earlier_file(earlier):
    code = (
        "import os, sys; from kithnet.io.safe import whole_file\n"
        "with whole_file(sys.argv[1]) as draft: draft.write_text('half'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", code, earlier]).returncode == 9
    assert earlier.read_text() == "earlier"


@posix
@pytest.mark.parametrize("format", ["csv", "parquet", "graphml"])
def test_a_full_disk_changes_nothing(earlier, format):
    import resource

    network = kn.Network.from_edges([(node, node + 1) for node in range(50_000)])
    assert len(network.edges) == 50_000  # compiled and cached before the disk fills
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, limits[1]))
    try:
        with pytest.raises(kn.OutputError, match=r"cannot write .*too large"):
            kn.write(network, earlier, format=format)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_text() == "earlier"


@posix
def test_links_and_permissions_survive(earlier):
    earlier.chmod(0o600)
    (link := earlier.with_name("link.csv")).symlink_to(earlier)
    with whole_file(link) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
        draft.write_text("new")
    assert link.is_symlink() and earlier.read_text() == "new"
    with pytest.raises(kn.OutputError, match="is an input"):
        check_outputs([link], [earlier])


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    listener = threading.Thread(target=lambda: received.append(pipe.read_text()), daemon=True)
    listener.start()
    kn.write(kn.Network.from_edges([(0, 1)]), pipe)
    listener.join()
    assert pipe.is_fifo() and received == ["source,target\n0,1\n"]


@posix
def test_an_open_descriptor_is_appended_to(earlier):
    with earlier.open("a") as file, whole_file(f"/dev/fd/{file.fileno()}") as draft:
        draft.write_text(" and later")
    assert earlier.read_text() == "earlier and later"


def test_missing_folders_are_made(tmp_path):
    with whole_file(file := tmp_path / "new" / ("é" * 120 + ".png")) as draft:
        assert draft.suffix == ".png"
    assert file.exists()


def test_impossible_outputs_are_refused_before_the_work(earlier):
    for outputs, cause in (
        ([earlier.parent], "is a folder"),
        ([earlier / "below.csv"], "is not a folder"),
        ([earlier, None, earlier], "two outputs"),
        ([earlier.with_name("x" * 300)], "cannot write"),
    ):
        with pytest.raises(kn.OutputError, match=cause):
            check_outputs(outputs)
