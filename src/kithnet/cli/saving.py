"""Where the commands that make a model or a network put it, and what they say about it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kithnet.cli.output import note, print_json
from kithnet.cli.reading import write_network
from kithnet.errors import OutputError, ParameterError
from kithnet.io.safe import check_outputs, is_stream

if TYPE_CHECKING:
    from kithnet.models.base import Model
    from kithnet.network import Network


def check_network_outputs(
    paths: Sequence[Path], inputs: Sequence[Path] = (), *, json: bool
) -> None:
    from kithnet.io.writer import output_format

    check_outputs(paths, inputs)
    output_format(paths[0])
    if json and str(paths[0]) == "-":
        raise ParameterError("--json and -o - would both print; name a file for the network")


def save_network(network: "Network", path: Path) -> dict[str, object]:
    """Write a synthetic network and say so. Return what `--json` tells of it."""
    write_network(network, path)
    note(
        f"Wrote a synthetic network of {network.node_count:,} nodes and "
        f"{network.edge_count:,} edges to {path} (seed {network.seed})"
    )
    for shortfall in network.origin.shortfalls:
        note(f"{path.name} fell short: {shortfall}")
    return {
        "file": str(path),
        "nodes": network.node_count,
        "edges": network.edge_count,
        "seed": network.seed,
        "shortfalls": network.origin.shortfalls,
    }


def check_model_output(path: Path, inputs: Sequence[Path] = ()) -> None:
    """Someone who names a network's file expects a network in it, or has one there."""
    check_outputs([path], inputs)
    if path.suffix.lower() not in ("", ".json", ".model") and not is_stream(path):
        raise OutputError(
            f"cannot save a model as {path}: end its name with .json; "
            "`kithnet sample` then draws networks from it"
        )


def save_and_show(model: "Model", path: Path, json: bool) -> None:
    model.save(path)
    if is_stream(path):  # the model itself is the output
        note(model.summary())
    elif json:
        print_json(model.overview())
    else:
        print(model)
    note(f"Wrote {path} (seed {model.provenance.seed})")
