"""What the writers share: a network made ready for writing, and lines written in bulk."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, TYPE_CHECKING

import numpy as np

from kithnet.arrays import Ints
from kithnet.errors import OutputError
from kithnet.network import Network
from kithnet.runtime import progress
from kithnet.version import __version__

if TYPE_CHECKING:
    import polars as pl

_CHUNK = 2**19  # rows at a time: few enough for the processor's cache, and for a quick Ctrl-C
_SEED = re.compile(rb"Synthetic network drawn by kithnet \S+ with seed (\d{1,60})")


@dataclass
class Draft:
    """A network on its way into a file."""

    network: Network
    file: IO[bytes]
    notes: list[str] = field(default_factory=list)
    """What the format cannot hold."""

    @property
    def remark(self) -> str:
        """What the file says of itself, where it has room."""
        if self.network.seed is None:
            return f"Written by kithnet {__version__}"
        return f"Synthetic network drawn by kithnet {__version__} with seed {self.network.seed}"

    def names(self) -> pl.Series | None:
        """The labels as text, if the network has any."""
        if self.network.labels is None:
            return None
        labels = self.network.labels.tolist()
        with suppress(TypeError):  # nearly always they are text already
            if not (texts := _as_series(labels)).has_nulls():
                return _distinct(texts)
        return _distinct(_as_series(list(map(str, labels))))

    def labels(self, spell: Callable[[str], str] = str) -> list[str]:
        """Each node's label or number as text, spelled for the format."""
        if (names := self.names()) is None:
            return list(map(str, range(self.network.node_count)))
        return _distinct(_as_series(list(map(spell, names.to_list())))).to_list()

    def write(self, *lines: str) -> None:
        self.file.write("".join(f"{line}\n" for line in lines).encode())

    def write_nodes(self, template: str, labels: list[str], first: int = 0) -> None:
        """Write a line for each node, with its `{number}` and its `{label}`."""
        import polars as pl

        numbers = np.arange(first, first + len(labels))
        self._write_rows(template, pl.DataFrame({"number": numbers, "label": _as_series(labels)}))

    def write_edges(self, template: str, labels: list[str] | None = None, first: int = 0) -> None:
        """Write a line for each edge, with its `{number}`, and its `{source}` and `{target}`."""
        names = None if labels is None else _as_series(labels)
        for chunk, frame in enumerate(edge_frames(self.network.edges + first, names)):
            self._write_rows(template, frame.with_row_index("number", chunk * _CHUNK))

    def _write_rows(self, template: str, frame: pl.DataFrame) -> None:
        import polars as pl

        line = pl.format(re.sub(r"\{\w+\}", "{}", template), *re.findall(r"\{(\w+)\}", template))
        frame.select(line).write_csv(self.file, include_header=False, quote_style="never")


def _distinct(labels: pl.Series) -> pl.Series:
    if labels.n_unique() < len(labels):
        raise OutputError("two nodes have the same label as text, so a file would merge them")
    return labels


def _as_series(labels: list[str]) -> pl.Series:
    import polars as pl

    try:
        return pl.Series(labels, dtype=pl.String)
    except UnicodeError as error:
        raise OutputError(f"a label is not valid Unicode: {error}") from error


def edge_frames(edges: Ints, labels: pl.Series | None) -> Iterator[pl.DataFrame]:
    """The edges as at least one frame of `source` and `target`."""
    import polars as pl

    with progress.track("Writing", len(edges)) as advance:
        for start in range(0, max(len(edges), 1), _CHUNK):
            ends = edges[start : start + _CHUNK].T
            source, target = ends if labels is None else map(labels.gather, ends)
            yield pl.DataFrame({"source": source, "target": target})
            advance(len(source))


def recorded_seed(content: bytes) -> int | None:
    """The seed in a file's remark, which is near its start or, in Parquet, its end."""
    found = _SEED.search(content[:1000]) or _SEED.search(content[-2000:])
    return int(found[1]) if found else None
