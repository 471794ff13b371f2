"""`kithnet compare`."""

from kithnet.cli.options import DrawReal, Json, Nodes, Plot, Report, Scale, Scheduler, Seed, Workers
from kithnet.cli.output import note, print_json
from kithnet.cli.pages import Pages
from kithnet.cli.reading import InputFile, Reading, read_network
from kithnet.cli.repeating import command_line


def command(
    real: InputFile,
    /,
    *others: InputFile,
    count: int | None = None,
    nodes: Nodes = None,
    scale: Scale = None,
    seed: Seed = None,
    json: Json = False,
    report: Report = None,
    plot: Plot = None,
    draw_real: DrawReal = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
    reading: Reading | None = None,
) -> None:
    """Show how close other networks are to a real one.

    Example: `kithnet compare messages.csv out/sample-*.csv --mutual`

    Parameters
    ----------
    real
        The real network. The reading options apply to it alone.
    others
        Network files or model files. Networks of one size count as samples of one kind; each model,
        and each other size, gets a table of its own.
    count
        The samples to draw from each model; 5 by default.
    """
    from kithnet.comparison import compare_each
    from kithnet.errors import ParameterError
    from kithnet.models import is_model_file, load
    from kithnet.runtime.cluster import connect
    from kithnet.runtime.parallel import set_workers

    if not others:
        raise ParameterError(f"name a network or a model file to compare {real} with")
    set_workers(workers)
    pages = Pages(report, plot, draw_real)
    pages.check([real, *others])
    models = {path: load(path) for path in others if is_model_file(path)}
    with connect(scheduler) as executor:
        comparisons = compare_each(
            read_network(real, reading),
            networks=(read_network(path) for path in others if path not in models),
            models=list(models.values()),
            count=count,
            nodes=nodes,
            scale=scale,
            seed=seed,
            figures=bool(report or plot),
            executor=executor,
        )
    drawn_seed = comparisons[0].seed
    if seed is None and models:
        note(f"Seed {drawn_seed}")
    if json:
        documents = [comparison.to_dict() for comparison in comparisons]
        print_json(documents if len(documents) > 1 else documents[0])
    else:
        print(*comparisons, sep="\n\n\n")
    options = {"count": count, "nodes": nodes, "scale": scale, "seed": drawn_seed}
    again = command_line(
        "compare", real, *others, reading=reading, **options, report=report, draw_real=draw_real
    )
    pages.write(comparisons, again)
