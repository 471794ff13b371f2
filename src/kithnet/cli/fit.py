"""`kithnet fit`."""

from kithnet.cli.options import Json, ModelKind, Output, Seed, Workers
from kithnet.cli.reading import InputFile, Reading, read_network
from kithnet.cli.repeating import with_reading
from kithnet.cli.saving import check_model_output, save_and_show


def command(
    file: InputFile,
    /,
    *,
    output: Output,
    model: ModelKind = "replica",
    seed: Seed = None,
    json: Json = False,
    workers: Workers = None,
    reading: Reading | None = None,
) -> None:
    """Fit a model to a network and save it. The file holds no names and no list of edges.

    Example: `kithnet fit messages.csv --mutual --largest-component -o model.json`

    Parameters
    ----------
    file
        An edge table, a message log or a graph file; `-` reads standard input.
    output
        The model file to write.
    """
    from kithnet.models import fit
    from kithnet.runtime.parallel import set_workers

    set_workers(workers)
    check_model_output(output, [file])
    fitted = fit(read_network(file, reading), model=model, seed=seed)
    save_and_show(with_reading(fitted, reading), output, json)
