"""Cut text into rows and cells.

Polars cannot take runs of spaces, ragged rows, lone carriage returns or a space before a quote,
does not tell a row's line, and takes longer to load than a small file takes to read.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Flags, Ints
from kithnet.errors import InputError
from kithnet.runtime.compiling import kernel, part

Bytes = NDArray[np.uint8]

SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "pipes",
    ",": "commas",
    " ": "spaces",
    "  ": "runs of spaces",
}

_TAB, _LF, _CR, _SPACE, _QUOTE, _HASH, _PERCENT = b'\t\n\r "#%'
_POSITION, _LINE, _COMMENTS, _OPEN_QUOTE = range(4)  # the state that one batch hands to the next


class Dialect(NamedTuple):
    separator: str
    """One character; or one space for any run of blanks; or two for a run of two or more."""
    tight_comments: bool = True
    """Whether `#word` starts a comment, as `# word` always does."""
    long_quotes: bool = True
    """Whether a quote may hold line breaks. If not, one that its line leaves open is text."""

    @property
    def between(self) -> str:
        """The separator in words."""
        return SEPARATORS.get(self.separator, "separators")


class Batch(NamedTuple):
    """Some rows that are neither empty nor comments."""

    cells: Ints
    """Each cell's start and end in the text, with its quotes and without blanks around it."""
    firsts: Ints
    """Each row's first cell."""
    widths: Ints
    """Each row's number of cells, up to the last that is not empty."""
    lines: Ints
    end: int
    """How far into the text these rows reach."""
    comments: int
    """The number of comment lines passed over."""

    def select(self, columns: Sequence[int]) -> Ints:
        """The bounds of these cells, row by row. Past a row's end they are empty."""
        bounds = np.zeros((len(self.firsts) * len(columns), 2), np.int64)
        _select(self.cells, self.firsts, self.widths, np.array(columns, np.int64), bounds)
        return bounds


class UnclosedQuoteError(InputError):
    """A quote would swallow the rows after it."""


def scan(text: bytes, dialect: Dialect, size: int) -> Iterator[Batch]:
    """Yield all rows, in batches of about `size` cells."""
    data = np.frombuffer(text, np.uint8)
    blank, stops = np.zeros(256, np.bool_), np.zeros(256, np.bool_)
    blank[[_SPACE, _TAB]] = True
    gap = dialect.separator.count(" ")
    blank[_TAB] = dialect.separator != "\t"
    stops[[_LF, _CR, *(b" \t" if gap else dialect.separator.encode())]] = True
    state, rules = np.array([0, 1, 0, 0]), (dialect.tight_comments, dialect.long_quotes)
    while state[_POSITION] < len(text):
        cells, rows = np.empty((size, 2), np.int64), np.empty((3, size), np.int64)
        state[_COMMENTS] = 0
        count = _scan_rows(data, blank, stops, gap, rules, state, cells, rows)
        firsts, widths, lines = rows[:, :count]
        yield Batch(cells, firsts, widths, lines, int(state[_POSITION]), int(state[_COMMENTS]))
        if state[_OPEN_QUOTE]:
            raise UnclosedQuoteError(f"line {state[_OPEN_QUOTE]} opens a quote that is not closed")
        if count == 0:
            size *= 4  # one row alone has more cells than the batch


@kernel
def _scan_rows(
    data: Bytes,
    blank: Flags,
    stops: Flags,
    gap: int,
    rules: tuple[bool, bool],
    state: Ints,
    cells: Ints,
    rows: Ints,
) -> int:
    """Go on from `state` until `cells` is full; return the rows found."""
    size, at, line = len(data), state[_POSITION], state[_LINE]
    tight_comments, long_quotes = rules
    row = used = 0
    while at < size:
        first, first_line, width = used, line, 0
        at = _skip(data, at, blank, True)
        if _starts_comment(data, at, blank, tight_comments):
            state[_COMMENTS] += 1
            while not _ends_line(data, at):
                at += 1
        while not _ends_line(data, at):
            if used == len(cells):
                return row
            start = at
            if _byte(data, at) == _QUOTE:
                at, breaks = _pass_quotes(data, at)
                after = _skip(data, at, blank, True)
                ends_cell = after == size or stops[_byte(data, after)] or (gap > 0 and after > at)
                if not long_quotes and (at == start or breaks > 0):
                    at, breaks = start, 0
                elif at == start or (breaks > 0 and not ends_cell):
                    state[_OPEN_QUOTE] = line
                    return row
                line += breaks
            at = _skip(data, at, stops, False)
            while gap == 2 and _is_lone_space(data, at, stops):
                at = _skip(data, at + 1, stops, False)
            end = at
            while end > start and blank[_byte(data, end - 1)]:
                end -= 1
            cells[used, 0], cells[used, 1] = start, end
            used += 1
            if end > start:
                width = used - first
            if not _ends_line(data, at):
                at = _skip(data, at + 1, blank, True)
        if width > 0:
            rows[0, row], rows[1, row], rows[2, row] = first, width, first_line
            row += 1
        used = first + width
        at, line = _pass_line_end(data, at), line + 1
        state[_POSITION], state[_LINE] = min(at, size), line
    return row


@kernel
def _select(cells: Ints, firsts: Ints, widths: Ints, columns: Ints, bounds: Ints) -> None:
    at = 0
    for row in range(len(firsts)):
        for column in columns:
            if column < widths[row]:
                cell = firsts[row] + column
                bounds[at, 0], bounds[at, 1] = cells[cell, 0], cells[cell, 1]
            at += 1


@part
def _byte(data: Bytes, at: int) -> int:
    return data[np.uint64(at)]  # type: ignore[no-any-return]  # unsigned: no test for -1


@part
def _skip(data: Bytes, at: int, kind: Flags, wanted: bool) -> int:
    while at < len(data) and kind[_byte(data, at)] == wanted:
        at += 1
    return at


@part
def _ends_line(data: Bytes, at: int) -> bool:
    return at >= len(data) or _byte(data, at) == _LF or _byte(data, at) == _CR


@part
def _pass_line_end(data: Bytes, at: int) -> int:
    both = at + 1 < len(data) and _byte(data, at) == _CR and _byte(data, at + 1) == _LF
    return at + 1 + both


@part
def _is_lone_space(data: Bytes, at: int, stops: Flags) -> bool:
    return at + 1 < len(data) and _byte(data, at) == _SPACE and not stops[_byte(data, at + 1)]


@part
def _starts_comment(data: Bytes, at: int, blank: Flags, tight: bool) -> bool:
    if at == len(data) or (_byte(data, at) != _HASH and _byte(data, at) != _PERCENT):
        return False
    return tight or _ends_line(data, at + 1) or blank[_byte(data, at + 1)]


@part
def _pass_quotes(data: Bytes, start: int) -> tuple[int, int]:
    """The position after the closing quote, or `start` without one; and the line breaks inside."""
    at, breaks = start + 1, 0
    while at < len(data):
        if _byte(data, at) == _QUOTE:
            if at + 1 == len(data) or _byte(data, at + 1) != _QUOTE:
                return at + 1, breaks
            at += 2
        elif _ends_line(data, at):
            at, breaks = _pass_line_end(data, at), breaks + 1
        else:
            at += 1
    return start, 0
