from dataclasses import dataclass

import networkx as nx
import pytest
from hypothesis import HealthCheck, settings

from kithnet.cli import run
from kithnet.network import as_network

settings.register_profile(
    "kithnet",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("kithnet")


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in this process, from an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def karate():
    return as_network(nx.karate_club_graph())
