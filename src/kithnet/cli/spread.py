"""`kithnet spread`: one subcommand for each registered process."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, get_type_hints

from cyclopts import App, Group, Parameter

from kithnet.checks import MAX_NODES
from kithnet.cli.options import Json, Output, Plot, Report, Scale, Scheduler, Seed, Workers
from kithnet.cli.output import note, print_json
from kithnet.cli.pages import Pages
from kithnet.cli.reading import InputFile, Reading, read_network
from kithnet.cli.repeating import command_line
from kithnet.errors import ParameterError
from kithnet.models import is_model_file, load
from kithnet.network import Network
from kithnet.runtime.cluster import connect
from kithnet.runtime.parallel import set_workers
from kithnet.spreading.interventions import Immunize, Intervention, RemoveContacts
from kithnet.spreading.process import Process
from kithnet.spreading.processes import PROCESSES
from kithnet.spreading.runner import DEFAULT_DRAWS, spread_scenarios
from kithnet.spreading.scenarios import Scenarios
from kithnet.spreading.starts import Hubs, Initial

_OWN, _START, _INTERVENE, _RUN, _OUTPUT = (
    Group(name, sort_key=place)
    for place, name in enumerate(("Process", "Start", "Interventions", "Runs", "Output"))
)

command = App(
    name="spread",
    help="Run an epidemic, a rumour, opinions or a virus on networks or models. Each process has "
    "its own `--help`.\n\n"
    "Example: `kithnet spread sir messages.csv model.json --transmission 0.5`",
    usage="Usage: kithnet spread PROCESS [OPTIONS] FILES",
    group_commands=Group("Processes"),
)


def _spread(
    files: list[InputFile],
    /,
    *,
    process: Process[Any],
    initial: Annotated[str | None, Parameter(group=_START, metavar="AMOUNT")] = None,
    hubs: Annotated[str | None, Parameter(group=_START, metavar="AMOUNT")] = None,
    start: Annotated[list[str] | None, Parameter(group=_START, metavar="NAME")] = None,
    immunize: Annotated[
        list[str] | None, Parameter(group=_INTERVENE, metavar="HOW:SHARE", alias="--immunise")
    ] = None,
    remove_contacts: Annotated[
        list[str] | None, Parameter(group=_INTERVENE, metavar="SHARE")
    ] = None,
    runs: Annotated[int, Parameter(group=_RUN)],
    draws: Annotated[int, Parameter(group=_RUN)] = DEFAULT_DRAWS,
    scale: Annotated[Scale, Parameter(group=_RUN)] = None,
    seed: Annotated[Seed, Parameter(group=_RUN)] = None,
    workers: Annotated[Workers, Parameter(group=_RUN)] = None,
    scheduler: Annotated[Scheduler, Parameter(group=_RUN)] = None,
    major: Annotated[str | None, Parameter(group=_OUTPUT, metavar="SHARE")] = None,
    output: Annotated[Output | None, Parameter(group=_OUTPUT)] = None,
    curves: Annotated[Path | None, Parameter(group=_OUTPUT)] = None,
    risk: Annotated[Path | None, Parameter(group=_OUTPUT)] = None,
    report: Annotated[Report, Parameter(group=_OUTPUT)] = None,
    plot: Annotated[Plot, Parameter(group=_OUTPUT)] = None,
    json: Annotated[Json, Parameter(group=_OUTPUT)] = False,
    reading: Reading | None = None,
) -> None:
    """{summary}

    {start}

    Example: `kithnet spread {name} messages.csv --immunize degree:5% --seed 1`

    Parameters
    ----------
    files
        Networks or model files. Several are shown side by side.
    initial
        Start from random nodes: a count (5) or a share (0.01 or 1%).
    hubs
        Start from the best-connected nodes: a count or a share.
    start
        Start from the node with this name. Repeat it for more nodes.
    immunize
        Also run with a share of the nodes taken out: random:0.1, degree:0.1 or acquaintance:0.1.
        Repeat it to compare more.
    remove_contacts
        Also run with this share of the edges removed. Repeat it to compare more.
    runs
        The number of runs of each scenario.
    draws
        How often a model's network, or an intervention's choice, is drawn afresh.
    major
        The share of nodes that makes an outbreak major. By default, nodes to the power 2/3.
    output
        Write one row a run, as CSV, TSV, Parquet or JSON.
    curves
        Write the curves with their quantile bands, in the same formats.
    risk
        Write each node's chance of being reached, in the same formats.
    """
    set_workers(workers)
    starting = _starting_point(initial, hubs, start)
    interventions = [None, *map(_immunization, immunize or ())]
    interventions += [
        RemoveContacts(_number("--remove-contacts", s)) for s in remove_contacts or ()
    ]
    pages = Pages(report, plot)
    pages.check(files, [output, curves, risk])
    if risk and all(map(is_model_file, files)):
        raise ParameterError("--risk needs a network: a model's networks have no node in common")
    if reading and is_model_file(files[0]):
        raise ParameterError(f"reading options apply to the first file, and {files[0]} is a model")

    with connect(scheduler) as executor:
        sources = [
            load(file) if is_model_file(file) else read_network(file, None if place else reading)
            for place, file in enumerate(files)
        ]
        scenarios = spread_scenarios(
            sources,
            process,
            names=[file.name for file in files],
            interventions=interventions,
            initial=starting,
            runs=runs,
            draws=draws,
            scale=scale,
            major=None if major is None else _number("--major", major),
            seed=seed,
            executor=executor,
        )

    result = scenarios if len(scenarios) > 1 else scenarios[0]
    _print(result, json)
    _write_tables(scenarios, output, curves, risk)
    options = asdict(process) | {"initial": initial, "hubs": hubs, "start": start}
    options |= {"immunize": immunize, "remove_contacts": remove_contacts, "runs": runs}
    options |= {"draws": scenarios[0].setting.draws, "scale": scale, "major": major}
    options |= {"seed": scenarios[0].seed, "report": report}
    again = command_line("spread", process.name, *files, reading=reading, **options)
    pages.write(result, again, sources[0] if isinstance(sources[0], Network) else None)


def _number(option: str, text: str) -> float:
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise ParameterError(f"{option} takes a number or a percentage, not {text!r}") from None


def _amount(option: str, text: str) -> float:
    """A count as an int, and a share as a float."""
    number = _number(option, text)
    if text.endswith("%") and number > 1:
        raise ParameterError(f"{option} must be at most 100%, not {text}")
    return int(number) if text.isdecimal() and number < MAX_NODES else number


def _starting_point(
    initial: str | None, hubs: str | None, names: list[str] | None
) -> Initial | None:
    if sum(option is not None for option in (initial, hubs, names)) > 1:
        raise ParameterError("give only one of --initial, --hubs and --start")
    if hubs is not None:
        return Hubs(_amount("--hubs", hubs))
    return names if initial is None else _amount("--initial", initial)


def _immunization(text: str) -> Intervention:
    by, _, share = text.rpartition(":")
    if share.isalpha():
        raise ParameterError(f"--immunize needs a share too, such as {share}:5%")
    return Immunize(_number("--immunize", share), by or "random")


def _write_tables(
    scenarios: Scenarios[Any], output: Path | None, curves: Path | None, risk: Path | None
) -> None:
    frames = {output: scenarios.frame, curves: scenarios.curves_frame, risk: scenarios.risk_frame}
    for path, make in frames.items():
        if path:
            from kithnet.io.tables import write_table

            write_table(make() if len(scenarios) > 1 else make().drop("scenario"), path)
            note(f"Wrote {path}")


def _print(result: Any, as_json: bool) -> None:
    risk = getattr(result, "risk", None)
    if as_json:
        print_json(result.to_dict() | ({"highest_risk": risk.highest()} if risk else {}))
    else:
        print(*filter(None, (result.table(), risk and risk.table())), sep="\n\n")


def _subcommand(kind: type[Process[Any]]) -> Callable[..., None]:
    """`_spread` with the process's own options, and without those that mean nothing for it."""
    results = {field.name for field in fields(get_type_hints(kind.result)["return"])}
    unused = {"major", "risk"} - results
    if kind.default_initial is None:
        unused |= {"initial", "hubs", "start"}
    signature = inspect.signature(_spread)
    options = {name: o for name, o in signature.parameters.items() if name not in unused}
    own = Annotated[kind, Parameter(name="*", group=_OWN)]  # type: ignore[valid-type]
    options["process"] = options["process"].replace(annotation=own, default=kind())
    options["runs"] = options["runs"].replace(default=kind.default_runs)

    def subcommand(files: list[Path], /, runs: int = kind.default_runs, **given: Any) -> None:
        _spread(files, process=given.pop("process", kind()), runs=runs, **given)

    subcommand.__signature__ = signature.replace(parameters=list(options.values()))  # type: ignore[attr-defined]
    subcommand.__annotations__ = {name: option.annotation for name, option in options.items()}
    subcommand.__doc__ = (inspect.getdoc(_spread) or "").format(
        summary=inspect.getdoc(kind), start=_default_start(kind.default_initial), name=kind.name
    )
    return subcommand


def _default_start(initial: Initial | None) -> str:
    if initial is None:
        return ""
    option = f"--hubs {initial.amount}" if isinstance(initial, Hubs) else f"--initial {initial}"
    return f"The default start is `{option}`."


for position, (name, home) in enumerate(PROCESSES.items()):
    command.command(_subcommand(resolve_name(home)), name=name, sort_key=position)
