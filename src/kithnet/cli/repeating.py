"""What a run records so that it can be made again: no folder, no person, no `--where` text."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kithnet.cli.reading import Reading

if TYPE_CHECKING:
    from kithnet.models.base import Model

_PLACEHOLDERS = {"where": "CONDITION", "start": "NAME"}  # their values may name people
_NEGATIVES = {"day_first": "--month-first"}


def command_line(*words: str | Path, reading: Reading | None = None, **options: object) -> str:
    """The command for a report: paths lose their folders, and unset options are left out."""
    parts = ["kithnet", *map(_text, words)]
    for name, value in ((reading.recorded() if reading else {}) | options).items():
        flag = name.replace("_", "-")
        if value is None or (value is False and name in options):
            continue
        if name in _PLACEHOLDERS:
            parts += [f"--{flag}", _PLACEHOLDERS[name]] if value else []
        elif isinstance(value, bool):
            parts.append(f"--{flag}" if value else _NEGATIVES.get(name, f"--no-{flag}"))
        else:
            for each in value if isinstance(value, list | tuple) else [value]:
                parts += [f"--{flag}", _text(each)]
    return shlex.join(parts)


def with_reading(model: "Model", reading: Reading | None) -> "Model":
    """The model with a record of how its source was read."""
    options: dict[str, Any] = model.provenance.options | (reading.recorded() if reading else {})
    return replace(model, provenance=replace(model.provenance, options=options))


def _text(value: object) -> str:
    return (value.name or ".") if isinstance(value, Path) else str(value)
