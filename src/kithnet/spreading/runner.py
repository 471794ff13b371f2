"""Running a process many times, on all cores or on any executor."""

import math
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, TypeAlias

import numpy as np

from kithnet.checks import check_count, check_memory, check_number
from kithnet.errors import ParameterError
from kithnet.models.base import Model
from kithnet.network import Network, NetworkLike, as_network
from kithnet.runtime import progress
from kithnet.runtime.parallel import map_tasks, worker_count
from kithnet.runtime.streams import resolve_seed, stream
from kithnet.spreading.batches import RUN_STREAM, Job, Task, run_task
from kithnet.spreading.engine import ENDING, TRACE_POINTS
from kithnet.spreading.interventions import Intervention
from kithnet.spreading.process import Process, Result
from kithnet.spreading.record import Record
from kithnet.spreading.results import Setting
from kithnet.spreading.scenarios import Scenarios
from kithnet.spreading.starts import Initial, Start, resolve_start

Source: TypeAlias = NetworkLike | Model

DEFAULT_DRAWS = 20
MAX_RUNS = 10**9
CURVE_RUNS = 1000  # the first runs keep their curves; more would hardly move the bands
_TASKS_A_THREAD = 4
_TASKS_ELSEWHERE = 128  # an executor does not say how many workers it has


def spread(
    source: Source,
    process: Process[Result],
    *,
    initial: Initial | None = None,
    runs: int | None = None,
    intervention: Intervention | None = None,
    draws: int = DEFAULT_DRAWS,
    scale: float | None = None,
    major: float | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Result:
    """Run a process many times on a network, or on fresh networks from a model.

    Args:
        initial: A count of random nodes, a share of them (a float up to 1.0), `Hubs(count)` or a
            list of names. By default the process's `default_initial`.
        runs: By default the process's `default_runs`.
        intervention: `Immunize` or `RemoveContacts`.
        draws: How often a model's network, or an intervention's choice, is drawn afresh. The
            runs are shared equally among the draws.
        scale: The size of a model's networks, relative to its own.
        major: The share of nodes that a major outbreak reaches. By default it reaches its starters
            and nodes ** (2/3) more, the scale of the largest outbreaks at the epidemic threshold.
        executor: Runs the tasks instead of this machine's threads, with the same result.
    """
    return spread_scenarios(
        [source],
        process,
        interventions=[intervention],
        initial=initial,
        runs=runs,
        draws=draws,
        scale=scale,
        major=major,
        seed=seed,
        executor=executor,
    )[0]


def spread_scenarios(
    sources: Source | Sequence[Source] | Mapping[str, Source],
    process: Process[Result],
    *,
    names: Sequence[str] | None = None,
    interventions: Iterable[Intervention | None] = (None,),
    initial: Initial | None = None,
    runs: int | None = None,
    draws: int = DEFAULT_DRAWS,
    scale: float | None = None,
    major: float | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Scenarios[Result]:
    """`spread` on each network or model under each intervention, side by side.

    None among the interventions stands for doing nothing.
    The sources are named by `names`, by a mapping's keys, or else by their origin.
    """
    if not isinstance(process, Process):
        raise ParameterError(f"expected a process such as kithnet.SIR(), not {process!r}")
    named, interventions = _name(sources, names), tuple(interventions)
    if not named or not interventions:
        raise ParameterError("there is no scenario: give a network and an intervention or None")
    for intervention in interventions:
        if not isinstance(intervention, Intervention | None):
            raise ParameterError(f"expected Immunize, RemoveContacts or None, not {intervention!r}")
    if scale is not None and not any(isinstance(source, Model) for _, source in named):
        raise ParameterError("scale applies to models, and none was given")
    if major is not None:
        check_number("major", major, 0, 1, above=True)
    runs = check_count("runs", process.default_runs if runs is None else runs, 1, MAX_RUNS)
    check_memory(200 * runs * len(named) * len(interventions), f"{runs:,} runs")
    draws, seed = min(runs, check_count("draws", draws, 1)), resolve_seed(seed)
    redrawn = any(interventions) or any(isinstance(source, Model) for _, source in named)

    planned = []
    for name, source in named:
        nodes = source.size(scale=scale) if isinstance(source, Model) else source.node_count
        if nodes == 0:
            raise ParameterError(f"{name} has no nodes")
        start = _start(process, initial, source, nodes)
        major_size = start.count + nodes ** (2 / 3) if major is None else major * nodes
        settings = [
            Setting(
                process=process,
                source=name,
                from_model=isinstance(source, Model),
                nodes=nodes,
                start=start,
                intervention=intervention,
                runs=runs,
                draws=draws if redrawn else None,
                major_size=min(math.ceil(round(major_size, 6)), nodes),
                seed=seed,
            )
            for intervention in interventions
        ]
        planned.append((source, settings))
    with progress.track("Spreading", runs * len(named) * len(interventions)) as advance:
        records = [record for plan in planned for record in _record(*plan, advance, executor)]
    return Scenarios(tuple(map(process.result, records)))


def _name(sources: Any, names: Sequence[str] | None) -> list[tuple[str, Network | Model]]:
    if isinstance(sources, Mapping):
        sources, names = list(sources.values()), names or list(sources)
    elif not isinstance(sources, list | tuple):
        sources = [sources]
    if names is not None and len(names) != len(sources):
        raise ParameterError(f"there are {len(names)} names for {len(sources)} sources")
    named = []
    for name, item in zip(names or [""] * len(sources), sources, strict=True):
        source = item if isinstance(item, Model) else as_network(item)
        own = f"{source.kind} model" if isinstance(source, Model) else source.origin.name
        named.append((str(name) or own or "network", source))
    taken = [name for name, _ in named]
    return [
        (f"{name} ({place})" if taken.count(name) > 1 else name, source)
        for place, (name, source) in enumerate(named, 1)
    ]


def _start(
    process: Process[Any], initial: Initial | None, source: Network | Model, nodes: int
) -> Start:
    if process.default_initial is not None:
        return resolve_start(process.default_initial if initial is None else initial, source, nodes)
    if initial is not None:
        raise ParameterError(f"{process.name} has no starting nodes, so it takes no initial")
    return Start()


def _record(
    source: Network | Model,
    settings: list[Setting],
    advance: progress.Advance,
    executor: Executor | None,
) -> list[Record]:
    """Make the runs of one source. Run i goes to task i modulo the number of tasks."""
    first, labels = settings[0], None
    if isinstance(source, Network):  # names stay here: workers have no use for them
        source, labels = Network(source.indptr, source.indices), source.labels
    runs, traced, levels = first.runs, min(first.runs, CURVE_RUNS), len(first.process.levels)
    spread_over = _TASKS_ELSEWHERE if executor else _TASKS_A_THREAD * worker_count()
    count = first.draws or min(runs, spread_over)
    seeds = stream(first.seed, RUN_STREAM).integers(2**64, size=runs, dtype=np.uint64)
    tasks = [Task(i, seeds[i::count], len(range(i, traced, count))) for i in range(count)]
    interventions = tuple(setting.intervention for setting in settings)
    tell = None if executor else advance
    job = Job(source, first.nodes, first.process, first.start, interventions, first.seed, tell)
    records = [
        Record(
            setting=setting,
            endings=np.empty(runs, ENDING),
            final_levels=np.empty((runs, levels)),
            traces=np.empty((traced, levels, TRACE_POINTS), np.float32),
            hits=np.zeros(first.nodes, np.int32),
            labels=labels,
        )
        for setting in settings
    ]
    for number, pieces in enumerate(map_tasks(run_task, job, tasks, executor)):
        for record, piece in zip(records, pieces, strict=True):
            record.endings[number::count] = piece.endings
            record.final_levels[number::count] = piece.final_levels
            record.traces[number::count] = piece.traces
            record.hits[piece.hit_nodes] += piece.hits
            advance(0 if tell else len(piece.endings))
    return records
