"""A real scheduler and real worker processes, all on 127.0.0.1."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

import networkx as nx
import pytest

import kithnet as kn
from kithnet.runtime import progress
from kithnet.runtime.parallel import map_tasks


@pytest.fixture(autouse=True)
def no_address_lookup(monkeypatch):
    """Dask finds its own address by way of a public one. A client has no need to."""

    def refuse(host, *_, **__):
        raise AssertionError(f"Dask looked for a route to {host}")

    monkeypatch.setattr("distributed.utils._get_ip", refuse)


@contextmanager
def dask_process(folder, *scheduler):
    command = [sys.executable, Path(__file__).with_name("local_dask.py"), *scheduler]
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    address = process.stdout.readline().strip()
    assert address.startswith("tcp://127.0.0.1:")
    return address


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and a function that starts one more worker."""
    folder = tmp_path_factory.mktemp("dask")
    with ExitStack() as processes:
        address = address_of(processes.enter_context(dask_process(folder)))

        def add_worker():
            worker = processes.enter_context(dask_process(folder, address))
            address_of(worker)
            return worker

        add_worker()
        yield address, add_worker


def assert_same(here, there):
    assert here.frame().equals(there.frame())
    assert here.curves.frame().equals(there.curves.frame())
    assert here.risk.frame().equals(there.risk.frame())


def test_results_equal_local_ones_even_if_a_worker_is_killed(cluster, monkeypatch):
    address, add_worker = cluster
    doomed, network = add_worker(), nx.gnm_random_graph(20_000, 60_000, seed=1)
    options = {"initial": 10, "runs": 48, "seed": 1}
    here = kn.spread(network, kn.SIR(), **options)
    finished = []

    def advance(runs):
        finished.append(runs)
        if len(finished) == 3:
            doomed.kill()

    with kn.connect(address) as executor:
        assert_same(here, kn.spread(network, kn.SIR(), executor=executor, **options))
        monkeypatch.setattr(progress.display, "bar", lambda *_: nullcontext(advance))
        assert_same(here, kn.spread(network, kn.SIR(), executor=executor, **options))
    assert doomed.wait(30) != 0


def test_each_worker_receives_what_tasks_share_once(cluster):
    address, add_worker = cluster
    second = add_worker()

    def count(received, _):
        received.append(None)
        return os.getpid(), len(received)

    with kn.connect(address) as executor:
        results = list(map_tasks(count, [], range(100), executor))
    second.kill()
    workers = {worker for worker, _ in results}
    assert len(workers) == 2
    for worker in workers:  # a second copy would have started counting again
        counts = sorted(count for owner, count in results if owner == worker)
        assert counts == list(range(1, len(counts) + 1))


def test_an_interrupt_frees_the_workers(cluster):
    def endless_after_the_first(_, item):
        while item:
            progress.checkpoint()

    with kn.connect(cluster[0]) as executor:
        results = map_tasks(endless_after_the_first, None, range(8), executor)
        next(results)
        with pytest.raises(KeyboardInterrupt):
            results.throw(KeyboardInterrupt)
        assert executor.submit(abs, -1).result(30) == 1


def test_a_worker_with_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr("kithnet.runtime.dask_executor.__version__", "0.0.0")
    with kn.connect(cluster[0]) as executor, pytest.raises(kn.ClusterError, match=r"is 0\.0\.0"):
        list(map_tasks(divmod, 1, [1], executor))


def test_a_tasks_error_arrives_as_it_is(cluster):
    with kn.connect(cluster[0]) as executor, pytest.raises(ZeroDivisionError):
        list(map_tasks(divmod, 1, [1, 0], executor))


def test_the_command_takes_a_scheduler(cluster, cli, karate):
    kn.write(karate, "club.csv")
    command = ["spread", "sir", "club.csv", "--immunize", "0.1", "--seed", 1, "--json"]
    there = cli(*command, "--scheduler", cluster[0])
    assert (there.status, there.out) == (0, cli(*command).out)


def test_a_late_worker_joins_in_and_a_lost_scheduler_is_a_clear_error(tmp_path, monkeypatch):
    with dask_process(tmp_path) as scheduler, ExitStack() as workers:
        address = address_of(scheduler)

        def add_worker(message):
            assert "Waiting for workers" in message
            workers.enter_context(dask_process(tmp_path, address))

        monkeypatch.setattr(progress.display, "announce", add_worker)
        with (
            pytest.raises(kn.ClusterError, match="lost"),
            kn.connect(address, timeout=2) as executor,
        ):
            for _ in map_tasks(divmod, 1, range(1, 1000), executor):
                scheduler.kill()


@pytest.mark.parametrize("listening", [False, True], ids=["refusing", "silent"])
def test_an_unreachable_scheduler_is_a_clear_error(listening):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(kn.ClusterError, match=address), kn.connect(address, timeout=0.5):
            pass


@pytest.mark.parametrize("address", ["", "127.0.0.1", "http://127.0.0.1:1", "127.0.0.1:99999"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(kn.ParameterError, match="tcp://HOST:PORT"), kn.connect(address):
        pass


def test_no_address_is_no_executor():
    with kn.connect(None) as executor:
        assert executor is None
