"""`kithnet replicate`."""

from kithnet.cli.options import (
    DrawReal,
    Json,
    ModelKind,
    Nodes,
    Output,
    Plot,
    Scale,
    Scheduler,
    Seed,
    Workers,
)
from kithnet.cli.output import note, print_json
from kithnet.cli.pages import Pages
from kithnet.cli.reading import InputFile, Reading, read_network
from kithnet.cli.repeating import command_line, with_reading


def command(
    file: InputFile,
    /,
    *,
    output: Output,
    model: ModelKind = "replica",
    count: int = 5,
    nodes: Nodes = None,
    scale: Scale = None,
    seed: Seed = None,
    json: Json = False,
    plot: Plot = None,
    draw_real: DrawReal = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reading: Reading | None = None,
) -> None:
    """The main job: measure a network, fit a model, draw look-alikes and compare.

    Example: `kithnet replicate messages.csv --mutual --largest-component -o out`

    Parameters
    ----------
    file
        An edge table, a message log or a graph file; `-` reads standard input.
    output
        The folder for model.json, sample-1.csv and so on, and report.html. A rerun replaces them,
        and nothing else.
    count
        The number of samples.
    """
    from kithnet.models import fit
    from kithnet.models.base import check_request
    from kithnet.output_folder import check_folder
    from kithnet.replication import replicate
    from kithnet.runtime.cluster import connect
    from kithnet.runtime.parallel import set_workers
    from kithnet.runtime.streams import resolve_seed

    set_workers(workers)
    check_request(count, nodes, scale)
    check_folder(output, [file])
    pages = Pages(None, plot, draw_real)  # the report is part of the folder
    pages.check([file])
    seed = resolve_seed(seed)
    again = command_line(
        "replicate",
        file,
        reading=reading,
        model=model,
        count=count,
        nodes=nodes,
        scale=scale,
        seed=seed,
        draw_real=draw_real,
        output="out",  # the folder's own name stays private
    )
    with connect(scheduler) as executor:
        real = read_network(file, reading)
        fitted = with_reading(fit(real, model=model, seed=seed), reading)
        note(f"{fitted.summary()}. Seed {seed}.")
        result = replicate(
            real,
            output,
            model=fitted,
            count=count,
            nodes=nodes,
            scale=scale,
            seed=seed,
            draw_real=draw_real,
            command=again,
            executor=executor,
        )
    if json:
        print_json(result.to_dict())
    else:
        print(result)
    samples = "sample-1.csv" + f" to sample-{count}.csv" * (count > 1)
    note(f"Wrote model.json, {samples} and report.html in {output}")
    pages.write(result, again)
