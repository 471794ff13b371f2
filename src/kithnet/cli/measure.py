"""`kithnet measure`."""

from dataclasses import asdict
from typing import Annotated

from cyclopts import Parameter

from kithnet.cli.options import DrawReal, Json, Plot, Report, Workers
from kithnet.cli.output import print_json
from kithnet.cli.pages import Pages
from kithnet.cli.reading import InputFile, Reading, read_network
from kithnet.cli.repeating import command_line


def command(
    file: InputFile,
    /,
    *,
    exact: Annotated[bool, Parameter(show_default=False)] = False,
    seed: int = 0,
    json: Json = False,
    report: Report = None,
    plot: Plot = None,
    draw_real: DrawReal = False,
    workers: Workers = None,
    reading: Reading | None = None,
) -> None:
    """Measure a network: distances, clustering, degrees, hubs and communities.

    Example: `kithnet measure messages.csv --mutual --largest-component`

    Parameters
    ----------
    file
        An edge table, a message log or a graph file; `-` reads standard input.
    exact
        Never sample the path length, however long that takes.
    seed
        Steers the search for communities, and draws the sources of a sampled path length.
    """
    from kithnet.checks import check_count
    from kithnet.measures import measure
    from kithnet.runtime.parallel import set_workers

    check_count("seed", seed)
    set_workers(workers)
    pages = Pages(report, plot, draw_real)
    pages.check([file])
    network = read_network(file, reading)
    measures = measure(network, exact=exact or None, seed=seed)
    if json:
        print_json(asdict(measures))
    else:
        print(measures)
    again = command_line(
        "measure", file, reading=reading, exact=exact, seed=seed, report=report, draw_real=draw_real
    )
    pages.write(measures, again, network)
