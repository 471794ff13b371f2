"""A text seen as rows and columns: its first rows to look at, and whole columns on demand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.io.tabular.cells import tidy
from kithnet.io.tabular.scanning import Batch, Dialect, UnclosedQuoteError, scan
from kithnet.io.tabular.vocabulary import Vocabulary
from kithnet.runtime import progress

MAX_COLUMNS = 2**16  # a `Row` holds no more; a matrix so wide would be past the limit on bytes
_HEAD_ROWS, _HEAD_CELLS, _TAIL_ROWS = 200, 20_000, 5


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Coded(NamedTuple):
    """Columns that share their values: a cell is `values[codes[row, column]]`, quotes and all."""

    values: list[str]
    codes: Ints


class Body(NamedTuple):
    """All rows below the header."""

    groups: list[Coded]
    lines: Ints
    widths: Ints
    tail: list[Row]
    comments: int


@dataclass(frozen=True)
class Grid:
    text: bytes = field(repr=False)
    dialect: Dialect
    names: Sequence[str] = ()
    """The header's cells, if there is a header."""
    start: int = 0
    """The first line of data."""
    named: bool = False
    """Whether the first row is known to be the header, as a data frame's is."""

    @cached_property
    def head(self) -> list[Row]:
        """The first rows of data."""
        rows: list[Row] = []
        with suppress(UnclosedQuoteError):  # the dialect may be wrong; `read` reports a true one
            for batch in self._batches(1024):
                rows += self._rows(batch, slice(_HEAD_ROWS - len(rows)))
                if _are_enough(rows):
                    break
        return rows

    @cached_property
    def width(self) -> int:
        """The most common number of cells in a row that could be an edge."""
        widths = Counter(len(row.cells) for row in reversed(self.head) if row.filled > 1)
        return widths.most_common(1)[0][0] if widths else 1

    @property
    def is_short(self) -> bool:
        """Whether `head` holds all rows."""
        return not _are_enough(self.head)

    def sample(self, column: int) -> list[str]:
        return [cell for row in self.head if (cell := row.cell(column))]

    def read(self, *groups: Sequence[int]) -> Body:
        """Read each group of columns in full."""
        vocabularies = [Vocabulary(self.text) for _ in groups]
        # Byte arrays grow in place, where joining pieces would need the memory twice.
        codes, lines, widths = [bytearray() for _ in groups], bytearray(), bytearray()
        tail: list[Row] = []
        comments = done = 0
        with progress.track("Reading", len(self.text)) as advance:
            for batch in self._batches():
                for columns, vocabulary, found in zip(groups, vocabularies, codes, strict=True):
                    found += vocabulary.encode(batch.select(columns)).data
                lines += batch.lines.astype(np.int32).data
                widths += batch.widths.astype(np.int32).data
                tail = [*tail, *self._rows(batch, slice(-_TAIL_ROWS, None))][-_TAIL_ROWS:]
                comments += batch.comments
                advance(batch.end - done)
                done = batch.end
        coded = [
            Coded(vocabulary.values, _numbers(found).reshape(-1, len(columns)))
            for columns, vocabulary, found in zip(groups, vocabularies, codes, strict=True)
        ]
        return Body(coded, _numbers(lines), _numbers(widths), tail, comments)

    def holds(self, columns: Sequence[int], texts: Iterable[str]) -> bool:
        """Whether any of the texts is in these columns. It reads no further than it must."""
        spellings = {spelled for text in texts for spelled in (text, f'"{text}"')}
        vocabulary = Vocabulary(self.text)
        for batch in self._batches():
            known = len(vocabulary.values)
            vocabulary.encode(batch.select(columns))
            if not spellings.isdisjoint(vocabulary.values[known:]):
                return True
        return False

    def read_cells(self) -> tuple[list[str], Ints, Ints, Ints]:
        """Every cell in order, however wide the rows: the values, codes, row widths and lines."""
        vocabulary = Vocabulary(self.text)
        found: list[tuple[Ints, ...]] = [(np.empty(0, np.int32),) * 3]
        for batch in self._batches():
            if len(batch.lines):
                cells = batch.cells[batch.firsts[0] : batch.firsts[-1] + batch.widths[-1]]
                found.append((vocabulary.encode(cells), batch.widths.copy(), batch.lines.copy()))
        codes, widths, lines = map(np.concatenate, zip(*found, strict=True))
        return vocabulary.values, codes, widths, lines

    def _batches(self, size: int = 2**16) -> Iterator[Batch]:
        """Batches of `size` cells; by default few enough to stay in the processor's cache."""
        for batch in scan(self.text, self.dialect, size):
            data = slice(np.searchsorted(batch.lines, self.start), None)
            yield batch._replace(
                firsts=batch.firsts[data], widths=batch.widths[data], lines=batch.lines[data]
            )

    def _rows(self, batch: Batch, which: slice) -> Iterator[Row]:
        parts = (part[which].tolist() for part in (batch.firsts, batch.widths, batch.lines))
        for first, width, line in zip(*parts, strict=True):
            bounds = batch.cells[first : first + min(width, MAX_COLUMNS)].tolist()
            cells = [tidy(self.text[start:end].decode()) for start, end in bounds]
            if self.dialect.separator == " ":  # a remark at the end is no column
                cells[2:] = takewhile(lambda cell: cell != "#", cells[2:])
            yield Row(line, cells)


def _numbers(buffer: bytearray) -> Ints:
    return np.frombuffer(buffer, np.int32)


def _are_enough(rows: list[Row]) -> bool:
    return len(rows) == _HEAD_ROWS or sum(len(row.cells) for row in rows[3:]) > _HEAD_CELLS
