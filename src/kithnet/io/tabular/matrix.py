"""Read adjacency matrices."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Ints
from kithnet.errors import InputError
from kithnet.io.tabular.cells import NO_VALUE, kind_of, tidy
from kithnet.io.tabular.dialects import TITLE_ROWS
from kithnet.io.tabular.grid import Grid, Row
from kithnet.io.tabular.names import is_attribute, names_role, usual_pairs
from kithnet.io.ties import Ties, numbered
from kithnet.io.wording import quoted

_DIFFERENT = "its rows and columns do not name the same nodes, once each"
_MARKS = {"x": 1.0, "true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


class Matrix(NamedTuple):
    """Where a matrix stands in a grid."""

    grid: Grid
    """Its rows, with the nodes' names, if they stand above the columns, as `names`."""
    named_rows: bool


def find_matrix(grid: Grid, certain: bool = False) -> Matrix | None:
    """The matrix in the grid, if it has the shape of one or the user is `certain` that it is."""
    complete = grid.is_short
    tops = [row for row in grid.head[:TITLE_ROWS] if row.filled > 1]
    for top in tops[:5]:
        if not certain and all(any(names_role(c, role) for c in top.cells[:9]) for role in (0, 1)):
            return None
        if matrix := _labelled(grid, top):
            return matrix
    if not tops:
        return None
    top, below = tops[0], [row for row in grid.head if row.line > tops[0].line]
    if by_r := _numbered_by_r(top.cells, below, complete):
        return Matrix(replace(grid, start=top.line + 1, names=by_r), True)
    wordy = not usual_pairs(top.cells) and not any(map(is_attribute, top.cells))
    counting = top.cells in (numbered(len(top.cells), 0), numbered(len(top.cells)))
    if (counting or (wordy and not _are_entries(top.cells[1:]))) and _is_square(below, 0, complete):
        return Matrix(replace(grid, start=top.line + 1, names=top.cells), False)
    named_rows = not _are_entries(top.cells[:1])
    if certain or _is_square([top, *below], named_rows, complete):
        if not (certain or named_rows) and len(below) < 4 and _could_be_edges([top, *below]):
            raise InputError("this could be a matrix or edges; give --format matrix or table")
        return Matrix(replace(grid, start=top.line), named_rows)
    entries = below and all(_are_entries(row.cells[1:]) for row in below)
    if (
        entries
        and wordy
        and not top.cells[0]
        and len(top.cells) > 4
        and not _are_entries(top.cells)
    ):
        raise InputError(f"this looks like a matrix, but {_DIFFERENT}")
    return None


def _numbered_by_r(top: list[str], below: list[Row], complete: bool) -> list[str]:
    """The nodes of a matrix whose columns R has called V1, V2 or X1, X2 above rows 1, 2."""
    numbers = [cell[1:] for cell in top if re.fullmatch("[VX][0-9]+", cell)]
    rows = [row.cells[0] for row in below]
    return numbers if numbers[: len(rows)] == rows and _is_square(below, 1, complete) else []


def _labelled(grid: Grid, top: Row) -> Matrix | None:
    """The matrix whose rows start with the names in `top`."""
    below = [
        row
        for row in grid.head
        if row.line > top.line and row.cells[0] and not _is_total(row.cells[0])
    ]
    names = set(map(str.casefold, top.cells)) - {""}

    def repeats_names(column: int) -> bool:
        found = {row.cell(column).casefold() for row in below}
        return len(found) == len(below) > 1 and len(found & names) > len(below) / 2

    if not below or (top.cells[0] and kind_of(top.cells[0]) != "text"):
        return None
    numeric_rows = sum(_are_entries(row.cells[1:-1] or row.cells[1:]) for row in below)
    if repeats_names(0) and 2 * numeric_rows > len(below):
        has_corner = top.cells[0].casefold() not in {row.cells[0].casefold() for row in below}
        is_edge = has_corner and top.cells[0] and _are_entries(top.cells[1:])
        if is_edge and len(names) - 1 != len(below):
            return None
        return Matrix(replace(grid, start=top.line + 1, names=top.cells[has_corner:]), True)
    if len(below) > 2 and repeats_names(grid.width - 1) and _are_entries(below[0].cells[:-1]):
        raise InputError("this looks like a matrix; put the names of its rows in the first column")
    return None


def read_matrix(matrix: Matrix) -> Ties:
    values, codes, widths, lines = matrix.grid.read_cells()
    values = [tidy(value) for value in values]
    firsts = np.cumsum(widths) - widths
    row_names = [values[code] for code in codes[firsts].tolist()] if matrix.named_rows else []
    labels, row_nodes, column_nodes = _nodes(row_names, list(matrix.grid.names), len(widths))
    if (columns := widths.max() - matrix.named_rows) > len(column_nodes):
        raise InputError(f"a matrix must be square, not {len(widths):,} by {columns:,}")

    weights = np.array([_weight(value) for value in values])
    present = (weights != 0)[codes]
    present[firsts] &= not matrix.named_rows
    entries = np.flatnonzero(present)
    rows = np.searchsorted(firsts, entries, side="right") - 1
    pairs = np.column_stack(
        (row_nodes[rows], column_nodes[entries - firsts[rows] - matrix.named_rows])
    )
    inside = (pairs >= 0).all(axis=1)
    found = weights[codes[entries]]
    for bad in np.flatnonzero(np.isnan(found) & inside)[:1]:
        value = quoted(values[codes[entries[bad]]])
        raise InputError(f"line {lines[rows[bad]]} of the matrix has {value} for a number")
    notes = ["an adjacency matrix, in which each entry but zero is a tie from row to column"]
    if min(row_nodes.min(), column_nodes.min()) < 0:
        notes.append("left out totals and rows or columns without a name")
    return Ties(
        labels, pairs[inside], notes=notes, noun="entry", weighted=bool((found[inside] != 1).any())
    )


def _nodes(
    row_names: list[str], column_names: list[str], rows: int
) -> tuple[list[str], Ints, Ints]:
    """The labels, and the node of each row and of each column: -1 for totals and the like."""
    if not (row_names and column_names):
        row_names = column_names = row_names or column_names or numbered(rows)
        if len(row_names) != rows:
            raise InputError(f"a matrix must be square, not {rows:,} by {len(row_names):,}")
    spelling = {name.casefold(): name for name in row_names}
    if len(spelling) == len(set(row_names)):
        column_names = [spelling.get(name.casefold(), name) for name in column_names]
    labels, others = (
        [n for n in names if n and not _is_total(n)] for names in (row_names, column_names)
    )
    for name in (Counter(labels) - Counter(set(others))) + (Counter(others) - Counter(set(labels))):
        raise InputError(f"this is a matrix, but {_DIFFERENT}: see {quoted(name)}")
    number = {label: position for position, label in enumerate(labels)}
    row_nodes, column_nodes = (
        np.array([number.get(name, -1) for name in names], np.int32)
        for names in (row_names, column_names)
    )
    return labels, row_nodes, column_nodes


def _could_be_edges(rows: list[Row]) -> bool:
    """Whether a small square of numbers is neither symmetric nor only zeros and ones."""
    cells = [tuple(row.cells) for row in rows]
    binary = all(_weight(cell) in (0, 1) for row in cells for cell in row)
    return not binary and cells != list(zip(*cells, strict=True))


def _is_total(name: str) -> bool:
    return re.fullmatch(r"(?i)(grand )?(totals?|sum)", name) is not None


def _weight(text: str) -> float:
    """An entry's value, or NaN if it is none."""
    if re.fullmatch(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?", text[:50]):
        return float(text[:50].replace(",", "."))
    return 0.0 if NO_VALUE.fullmatch(text) else _MARKS.get(text.lower(), np.nan)


def _are_entries(cells: list[str]) -> bool:
    return not any(np.isnan(_weight(cell)) for cell in set(cells))


def _is_square(rows: list[Row], skip: int, complete: bool) -> bool:
    """Whether the rows are as many as their entries, and unlike the rows of a table of edges."""
    size = len(rows[0].cells) - skip if rows else 0
    if size < 3 or (size != len(rows) if complete else size < len(rows)):
        return False
    if not all(len(row.cells) == size + skip and _are_entries(row.cells[skip:]) for row in rows):
        return False
    binary = all(_weight(cell) in (0, 1) for row in rows for cell in set(row.cells[skip:]))
    hollow = all(_weight(row.cells[position + skip]) == 0 for position, row in enumerate(rows))
    return binary or hollow or size >= 8
