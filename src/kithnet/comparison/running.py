"""Drawing and measuring many networks on all cores, with only a few in memory at a time."""

from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from kithnet.comparison.lines import telling_epidemic
from kithnet.comparison.portraits import Portrait, portray
from kithnet.errors import ParameterError
from kithnet.models.base import Model, sample_seeds
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.parallel import map_tasks, worker_count
from kithnet.spreading.processes.sir import SIR

DEFAULT_COUNT = 5


class Draw(NamedTuple):
    """A sample that a worker has yet to draw."""

    model: Model
    nodes: int
    seed: int


class Task(NamedTuple):
    source: Network | Draw
    sketched: bool = True
    returned: bool = False
    """Whether the caller wants the network itself back."""


def sample_tasks(
    model: Model, nodes: int, count: int, seed: int, *, returned: bool = False
) -> list[Task]:
    """The networks that `model.samples` draws with this seed."""
    return [
        Task(Draw(model, nodes, own_seed), sketched=place == 0, returned=returned)
        for place, own_seed in enumerate(sample_seeds(seed, count))
    ]


def network_task(network: Network) -> Task:
    if not network.edge_count:
        raise ParameterError(f"{network.origin.name or 'a network'} has no edges to compare")
    return Task(replace(network, labels=None))  # workers have no use for names


def portray_all(
    real: Network, tasks: Iterable[Task], executor: Executor | None, *, figures: bool = True
) -> Generator[tuple[Portrait, Network | None], None, None]:
    """The real network's portrait and then each task's, with its network if that was asked for."""
    first = network_task(real)
    brief = telling_epidemic(real), figures
    for batch in _batches(chain([first], tasks)):
        with progress.track("Comparing", len(batch)) as advance:
            for done in map_tasks(_run, brief, batch, executor):
                advance(1)
                yield done
        batch.clear()


def _batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """Draws weigh nothing, but of given networks only enough are taken to keep the cores busy."""
    batch, held = [], 0
    for task in tasks:
        batch.append(task)
        held += isinstance(task.source, Network)
        if held >= 2 * worker_count():
            yield batch
            batch, held = [], 0
    yield batch


def _run(brief: tuple[SIR, bool], task: Task) -> tuple[Portrait, Network | None]:
    (epidemic, figures), source = brief, task.source
    network = source if isinstance(source, Network) else source.model.draw(*source[1:])
    portrait = portray(network, epidemic, figures=figures, sketched=task.sketched)
    # A copy shares the rows but not what measuring has cached, which is as large again.
    return portrait, replace(network) if task.returned else None
