"""`kithnet sample`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kithnet.cli.options import Json, Scheduler, Seed, Workers
from kithnet.cli.output import note, print_json
from kithnet.cli.reading import write_network


def command(
    model: Path,
    /,
    *,
    output: Annotated[Path, Parameter(alias="-o", allow_leading_hyphen=True)],
    nodes: float | None = None,
    scale: float | None = None,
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
    nodes
        The size of the samples, such as 5000 or 1e6; by default the model's own.
    scale
        Their size as a multiple of the model's, such as 10 or 0.5.
    count
        The number of samples.
    """
    from kithnet.checks import check_count
    from kithnet.io.safe import check_outputs
    from kithnet.io.writer import output_format
    from kithnet.models import load
    from kithnet.models.base import MAX_SAMPLES
    from kithnet.runtime.cluster import connect
    from kithnet.runtime.parallel import set_workers

    set_workers(workers)
    paths = _paths(output, check_count("count", count, 1, MAX_SAMPLES))
    output_format(paths[0])
    check_outputs(paths, [model])
    loaded, written = load(model), []
    with connect(scheduler) as executor:
        samples = loaded.samples(count, nodes=nodes, scale=scale, seed=seed, executor=executor)
        for path, sample in zip(paths, samples, strict=True):
            write_network(sample, path)
            note(
                f"Wrote a synthetic network of {sample.node_count:,} nodes and "
                f"{sample.edge_count:,} edges to {path} (seed {sample.seed})"
            )
            for shortfall in sample.origin.shortfalls:
                note(f"{path.name} fell short: {shortfall}")
            written.append(
                {
                    "file": str(path),
                    "nodes": sample.node_count,
                    "edges": sample.edge_count,
                    "seed": sample.seed,
                    "shortfalls": sample.origin.shortfalls,
                }
            )
    if json:
        print_json({"seed": written[0]["seed"], "samples": written})


def _paths(output: Path, count: int) -> list[Path]:
    from kithnet.errors import ParameterError
    from kithnet.io.safe import is_stream

    if is_stream(output):
        if count > 1:
            raise ParameterError(f"{output} takes one sample, not {count:,}: name a file or folder")
        return [output]
    if output.is_dir() or not output.suffix:
        return [output / f"sample-{number}.csv" for number in range(1, count + 1)]
    if count == 1:
        return [output]
    ending = "".join(output.suffixes[-2 if output.suffix in (".gz", ".bz2", ".xz") else -1 :])
    stem = output.name.removesuffix(ending)
    return [output.with_name(f"{stem}-{number}{ending}") for number in range(1, count + 1)]
