"""The last step of the commands that make a model."""

from pathlib import Path
from typing import TYPE_CHECKING

from kithnet.cli.output import note, print_json

if TYPE_CHECKING:
    from kithnet.models.base import Model


def save_and_show(model: "Model", path: Path, json: bool) -> None:
    from kithnet.io.safe import is_stream

    model.save(path)
    if is_stream(path):  # the model itself is the output
        note(model.summary())
    elif json:
        print_json(model.overview())
    else:
        print(model)
    note(f"Wrote {path} (seed {model.provenance.seed})")
