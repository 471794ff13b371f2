"""One task of the runner: a share of the runs, on one network, under each intervention."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from kithnet.arrays import Floats, Ints, Words
from kithnet.models.base import Model
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.runtime.streams import child_seed, stream
from kithnet.spreading.engine import ENDING, TRACE_POINTS, Batch
from kithnet.spreading.interventions import Intervention
from kithnet.spreading.process import Process
from kithnet.spreading.starts import Start
from kithnet.spreading.state import new_run

RUN_STREAM, NETWORK_STREAM, INTERVENTION_STREAM = range(3)


class Job(NamedTuple):
    """What all tasks share."""

    source: Network | Model
    nodes: int
    process: Process[Any]
    start: Start
    interventions: tuple[Intervention | None, ...]
    seed: int
    advance: Callable[[float], None] | None
    """Hears of finished runs, where tasks run in the caller's process."""


class Task(NamedTuple):
    number: int
    seeds: Words
    traced: int
    """How many of the runs keep their curves."""


class Piece(NamedTuple):
    """The outputs of a `Batch`, with hits only for the nodes that have any."""

    endings: Any
    final_levels: Floats
    traces: Floats
    hit_nodes: Ints
    hits: Ints


def run_task(job: Job, task: Task) -> list[Piece]:
    network = job.source
    if isinstance(network, Model):
        network = network.draw(job.nodes, child_seed(job.seed, NETWORK_STREAM, task.number))
    return [_run_batch(job, task, network, intervention) for intervention in job.interventions]


def _run_batch(job: Job, task: Task, network: Network, intervention: Intervention | None) -> Piece:
    kept = None
    if intervention is not None:
        rng = stream(job.seed, INTERVENTION_STREAM, task.number)
        network, kept = intervention.apply(network, job.start, rng)
    runs, levels = len(task.seeds), len(job.process.levels)
    batch = Batch(
        seeds=task.seeds.copy(),  # whatever the transport made of it, one layout for the kernel
        starters=job.start.fixed(network, kept).copy(),
        random_starters=job.start.random,
        time_limit=float(getattr(job.process, "time_limit", math.inf)),
        endings=np.zeros(runs, ENDING),
        final_levels=np.zeros((runs, levels)),
        traces=np.zeros((task.traced, levels, TRACE_POINTS), np.float32),
        hits=np.zeros(network.node_count, np.int32),
    )
    simulate, rule = job.process.prepare(network)
    run = new_run(network.indptr, network.indices)
    now, told = run.now, 0.0
    while now.index < runs:
        progress.checkpoint()
        simulate(run, batch, rule)
        if job.advance:
            is_midway = now.under_way and now.time > 0
            done = float(now.index + (now.time / batch.time_limit if is_midway else 0))
            job.advance(done - told)
            told = done
    hit = np.flatnonzero(batch.hits != 0)
    numbers = hit if kept is None else np.flatnonzero(kept)[hit]
    return Piece(batch.endings, batch.final_levels, batch.traces, numbers, batch.hits[hit])
