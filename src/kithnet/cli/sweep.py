"""`kithnet sweep`."""

from decimal import Decimal
from typing import Annotated

from cyclopts import Parameter

from kithnet.cli.options import Json, Output, Plot, Report, Scheduler, Seed, Workers
from kithnet.cli.output import note, print_json
from kithnet.cli.pages import Pages
from kithnet.cli.reading import InputFile, Reading, read_network
from kithnet.cli.repeating import command_line
from kithnet.errors import ParameterError

_MAX_RANGE = 100_000
_VALUES = Parameter(metavar="VALUES")


def command(
    *,
    nodes: Annotated[str | None, _VALUES] = None,
    mean_degree: Annotated[str | None, _VALUES] = None,
    friend: Annotated[str, _VALUES] = "0.15",
    hub: Annotated[str, _VALUES] = "0.2",
    runs: int = 10,
    against: InputFile | None = None,
    output: Output | None = None,
    seed: Seed = None,
    json: Json = False,
    report: Report = None,
    plot: Plot = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reading: Reading | None = None,
) -> None:
    """Measure the growth model over a grid of its parameters.

    VALUES is a number, a list such as 0.1,0.3, or FROM:TO:STEP with both ends included.

    Example: `kithnet sweep --nodes 2000 --mean-degree 4:9:1 --friend 0.5 --hub 0:1:0.1 -o grid.csv`

    Parameters
    ----------
    nodes
        Numbers of nodes; by default that of the --against network.
    mean_degree
        Mean degrees; by default that of the --against network.
    friend
        Values of the paper's f, which raises clustering.
    hub
        Values of the paper's x, which links hubs.
    runs
        Networks to grow for each combination.
    against
        A real network: means within 5% of its measures are marked.
    output
        Also write the table, a row for each cell and measure, as .csv, .tsv, .parquet or .json.
    """
    from kithnet.io.tables import write_table
    from kithnet.runtime.cluster import connect
    from kithnet.runtime.parallel import set_workers
    from kithnet.sweeps import sweep

    if against is None and reading is not None and reading.recorded():
        raise ParameterError("reading options apply to the network of --against, which is missing")
    texts = {"nodes": nodes, "mean_degree": mean_degree, "friend": friend, "hub": hub}
    axes = {name: _values(name, text) for name, text in texts.items() if text is not None}
    set_workers(workers)
    pages = Pages(report, plot)
    pages.check([against] if against else [], [output])
    real = read_network(against, reading) if against else None
    with connect(scheduler) as executor:
        result = sweep(**axes, runs=runs, against=real, seed=seed, executor=executor)
    if json:
        rows = result.frame.to_dicts()
        print_json({"runs": result.runs, "seed": result.seed, "real": result.real, "rows": rows})
    else:
        print(result)
    if output:
        write_table(result.frame, output)
        note(f"Wrote {output}")
    options = texts | {"runs": runs, "against": against, "seed": result.seed, "report": report}
    pages.write(result, command_line("sweep", reading=reading, **options), real)


def _values(name: str, text: str) -> list[float]:
    """The numbers that text such as `2,4:9:1` stands for. Decimals keep 0.1 + 0.2 at 0.3."""
    option, values = f"--{name.replace('_', '-')}", list[float]()
    for item in text.split(","):
        try:
            numbers = [Decimal(number) for number in item.split(":")]
            start, stop, step = [*numbers, *numbers, Decimal(1)] if len(numbers) == 1 else numbers
            count = int((stop - start) // step) + 1 if step > 0 and stop >= start else 0
        except (ArithmeticError, ValueError) as error:
            raise ParameterError(
                f"{option} takes numbers, such as 0.5 or 0.1,0.3 or FROM:TO:STEP, not {item!r}"
            ) from error
        if not 1 <= count <= _MAX_RANGE:
            raise ParameterError(
                f"{option} {item} must rise from FROM to TO in 1 to {_MAX_RANGE:,} values"
            )
        values += [float(start + index * step) for index in range(count)]
    return values
