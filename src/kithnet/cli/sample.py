"""`kithnet sample`."""

from pathlib import Path

from kithnet.cli.options import Json, Nodes, Output, Scale, Scheduler, Seed, Workers
from kithnet.cli.output import print_json
from kithnet.cli.saving import check_network_outputs, save_network
from kithnet.errors import ParameterError
from kithnet.io.safe import COMPRESSIONS, is_stream


def command(
    model: Path,
    /,
    *,
    output: Output,
    nodes: Nodes = None,
    scale: Scale = None,
    count: int = 1,
    seed: Seed = None,
    json: Json = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Draw networks of any size from a saved model.

    Example: `kithnet sample model.json --scale 10 -o big.csv`

    Parameters
    ----------
    model
        A model file from `kithnet fit`, `design` or `replicate`.
    output
        A file such as big.csv or big.graphml, which with --count becomes big-1.csv and so on. A
        name without an ending is a folder, for sample-1.csv and so on.
    count
        The number of samples.
    """
    from kithnet.models import load
    from kithnet.models.base import check_request
    from kithnet.runtime.cluster import connect
    from kithnet.runtime.parallel import set_workers

    set_workers(workers)
    check_request(count, nodes, scale)
    paths = _paths(output, count)
    check_network_outputs(paths, [model], json=json)
    loaded = load(model)
    with connect(scheduler) as executor:
        samples = loaded.samples(count, nodes=nodes, scale=scale, seed=seed, executor=executor)
        written = [save_network(*each) for each in zip(samples, paths, strict=True)]
    if json:
        print_json({"seed": written[0]["seed"], "samples": written})


def _paths(output: Path, count: int) -> list[Path]:
    if is_stream(output):
        if count > 1:
            raise ParameterError(f"{output} takes one sample, not {count:,}: name a file or folder")
        return [output]
    if output.is_dir() or not output.suffix:
        return [output / f"sample-{number}.csv" for number in range(1, count + 1)]
    if count == 1:
        return [output]
    ending = "".join(output.suffixes[-2 if output.suffix in COMPRESSIONS else -1 :])
    stem = output.name.removesuffix(ending)
    return [output.with_name(f"{stem}-{number}{ending}") for number in range(1, count + 1)]
