"""Read tables with a row for each node: adjacency matrices and adjacency lists."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kithnet.errors import InputError
from kithnet.io.tabular.cells import NO_VALUE, kind_of, tidy
from kithnet.io.tabular.dialects import TITLE_ROWS
from kithnet.io.tabular.grid import Grid, Row
from kithnet.io.tabular.names import is_attribute, usual_pairs
from kithnet.io.ties import Ties, numbered
from kithnet.io.wording import quoted

_MARKS = {"x": 1.0, "true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}


class Matrix(NamedTuple):
    """Where a matrix stands in a grid."""

    grid: Grid
    """Its rows, with the nodes' names, if they stand above the columns, as `names`."""
    named_rows: bool


def find_matrix(grid: Grid, certain: bool = False) -> Matrix | None:
    """The matrix in the grid, if it has the shape of one or the user is `certain` that it is."""
    rows = [row for row in grid.head[:TITLE_ROWS] if row.filled > 1 or not row.cells[0]]
    if not rows:
        return None
    top = rows[0]
    below = [row for row in grid.head if row.line > top.line]
    if not below or not all(_are_entries(row.cells[1:]) for row in below[:20]):
        return None
    under_top = replace(grid, start=top.line + 1)
    complete = len(grid.head) < 200 and len(top.cells) < 100
    firsts = [row.cells[0] for row in below]
    for names in (top.cells[1:], top.cells):  # R leaves out the corner
        square = len(names) == len(below) if complete else len(names) >= len(below)
        corner = not top.cells[0] or kind_of(top.cells[0]) == "text"
        if square and corner and len(names) > 1 and set(firsts) <= set(names):
            if len(set(firsts)) == len(firsts):
                return Matrix(replace(under_top, names=names), True)

    wordy = not usual_pairs(top.cells) and not any(map(is_attribute, top.cells))
    counting = top.cells in (numbered(len(top.cells), 0), numbered(len(top.cells)))
    if (counting or (wordy and not _are_entries(top.cells[1:]))) and _is_square(below, 0, complete):
        return Matrix(replace(under_top, names=top.cells), False)
    named_rows = not _are_entries(top.cells[:1])
    if certain or _is_square([top, *below], named_rows, complete):
        return Matrix(replace(grid, start=top.line), named_rows)
    if not top.cells[0] and len(top.cells) > 4 and not _are_entries(firsts) and wordy:
        raise InputError("this looks like a matrix, but its rows and columns name different nodes")
    return None


def read_matrix(matrix: Matrix) -> Ties:
    values, codes, widths, lines = matrix.grid.read_cells()
    values = [tidy(value) for value in values]
    size, firsts = len(widths), np.cumsum(widths) - widths
    row_names = [values[code] for code in codes[firsts].tolist()] if matrix.named_rows else []
    labels = list(matrix.grid.names) or row_names or numbered(size)
    if size != len(labels) or widths.max() - matrix.named_rows > size:
        columns = max(len(matrix.grid.names), widths.max() - matrix.named_rows)
        raise InputError(f"a matrix must be square, not {size:,} rows by {columns:,} columns")
    number = {label: position for position, label in enumerate(labels)}
    if len(number) < size or set(row_names or labels) != set(labels):
        raise InputError("the matrix's rows and columns do not name the same nodes, once each")

    weights = np.array([_weight(value) for value in values])
    present = (weights != 0)[codes]
    present[firsts] &= not matrix.named_rows
    entries = np.flatnonzero(present)
    rows = np.searchsorted(firsts, entries, side="right") - 1
    found = weights[codes[entries]]
    if len(bad := np.flatnonzero(np.isnan(found))):
        value = quoted(values[codes[entries[bad[0]]]])
        raise InputError(f"line {lines[rows[bad[0]]]} of the matrix has {value} for a number")
    sources = np.array([number[name] for name in row_names or labels])[rows]
    pairs = np.column_stack((sources, entries - firsts[rows] - matrix.named_rows))
    notes = ["an adjacency matrix, in which each entry but zero is a tie from row to column"]
    return Ties(labels, pairs, notes=notes, noun="entry", weighted=bool((found != 1).any()))


def read_adjacency_list(grid: Grid) -> Ties:
    """Each row holds a node and then its neighbours."""
    values, codes, widths, _ = grid.read_cells()
    names = [tidy(value).removesuffix(":") for value in values]
    number = {name: position for position, name in enumerate(dict.fromkeys(filter(None, names)))}
    nodes = np.array([number.get(name, -1) for name in names], np.int32)[codes]
    firsts = np.cumsum(widths) - widths
    pairs = np.delete(np.column_stack((np.repeat(nodes[firsts], widths), nodes)), firsts, axis=0)
    return Ties(list(number), pairs[(pairs >= 0).all(axis=1)], notes=["an adjacency list"])


def _weight(text: str) -> float:
    """An entry's value, or NaN if it is none."""
    if re.fullmatch(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?", text[:50]):
        return float(text[:50].replace(",", "."))
    return 0.0 if NO_VALUE.fullmatch(text) else _MARKS.get(text.lower(), np.nan)


def _are_entries(cells: list[str]) -> bool:
    return not any(np.isnan(_weight(cell)) for cell in set(cells))


def _is_square(rows: list[Row], skip: int, complete: bool) -> bool:
    """Whether the rows are as many as their entries, and unlike the rows of a table of edges."""
    size = len(rows[0].cells) - skip
    if size < 3 or (size != len(rows) if complete else size < len(rows)):
        return False
    if not all(len(row.cells) == size + skip and _are_entries(row.cells[skip:]) for row in rows):
        return False
    binary = all(_weight(cell) in (0, 1) for row in rows for cell in set(row.cells[skip:]))
    hollow = all(_weight(row.cells[position + skip]) == 0 for position, row in enumerate(rows))
    return binary or hollow or size >= 8
