"""The options of every command that reads a network, and reading and writing with their notes."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from kithnet.cli.output import note

if TYPE_CHECKING:
    from kithnet.network import Network

InputFile = Annotated[Path, Parameter(allow_leading_hyphen=True)]
"""A file to read, or `-` for standard input."""


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class Reading:
    """How to turn a file into a network.

    Parameters
    ----------
    mutual
        Link two people only if each wrote to the other.
    min_messages
        Link two people only after this many messages (with --mutual, this many each way).
    where
        Keep the rows that match this SQL condition, such as "deleted = 0".
    largest_component
        Keep only the largest connected component.
    source
        The column of senders, by name or by position from 1.
    target
        The column of recipients, likewise; or several, such as to,cc.
    header
        Whether the first row names the columns.
    split
        The characters between several recipients in one cell, or "none".
    day_first
        How --where reads a date such as 01/02/2024, if no other in its column tells.
    sheet
        The workbook's sheet, by name or by position from 1.
    format
        The input's format, where neither its content nor its name tells.
    encoding
        The text's encoding, if it is not UTF-8, UTF-16 or Western Windows text.
    """

    mutual: Annotated[bool, Parameter(show_default=False)] = False
    min_messages: int = 1
    where: Annotated[str | None, Parameter(allow_leading_hyphen=True, metavar="SQL")] = None
    largest_component: Annotated[bool, Parameter(show_default=False)] = False
    source: Annotated[str | None, Parameter(metavar="COLUMN")] = None
    target: Annotated[str | None, Parameter(metavar="COLUMN")] = None
    header: Annotated[bool | None, Parameter(negative="--no-header")] = None
    split: str | None = None
    day_first: Annotated[bool | None, Parameter(negative="--month-first")] = None
    sheet: str | None = None
    format: str | None = None
    encoding: str | None = None

    def recorded(self) -> dict[str, object]:
        """The options that are set. A condition may name people, so its text is left out."""
        given = {f.name: v for f in fields(self) if (v := getattr(self, f.name)) != f.default}
        return given | ({"where": "..."} if "where" in given else {})


def read_network(path: Path, reading: Reading | None = None) -> Network:
    """Read a network, and say on standard error how the file was understood."""
    from kithnet.io.reader import read

    network = read(path, **asdict(reading or Reading()))
    for line in network.origin.notes:
        note(f"{network.origin.name}: {line}")
    return network


def write_network(network: Network, path: Path, format: str | None = None) -> None:
    """Write a network, and say on standard error what the format cannot hold."""
    from kithnet.io.writer import write

    for line in write(network, path, format=format):
        note(f"{path.name}: {line}")
