"""Rows of a table that are not edges, and rows that do not fit its columns."""

import re

import numpy as np

from kithnet.arrays import Flags
from kithnet.errors import InputError
from kithnet.io.tabular.cells import kind_of, tidy, usual_kind
from kithnet.io.tabular.exact import has_own_header
from kithnet.io.tabular.grid import Body, Grid, Row
from kithnet.io.tabular.names import speaks_of_messages
from kithnet.io.wording import count, listed, on_lines

_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|totale?|sum|summe|gesamt)\b.{0,20}")
_REMARK = re.compile(
    r"(?i)\(?\d+ (rows?|records?)\b.*|(exported|generated|printed|end of|page)\b.*"
)
_RULE = re.compile(r"[-=+:_ ]{3,}")
_UNIT = re.compile(r"\(.*\)|\[.*\]|<\w+>|(?i:text|string|str|id|name|int|integer|-|)")


def find_strays(grid: Grid, body: Body, columns: list[int]) -> Flags:
    """Rules, a row of units, repeats of the header, and totals or remarks at the end."""
    cells, codes = body.groups[0]
    stray = np.zeros(len(codes), np.bool_)
    if grid.names:
        names = [grid.names[c] if c < len(grid.names) else "" for c in columns[:2]]
        spellings = [{n, f'"{n}"', f"\ufeff{n}", f'\ufeff"{n}"'} for n in names]
        if not spellings[1].isdisjoint(cells):
            source, target = (np.array([cell in s for cell in cells]) for s in spellings)
            stray = source[codes[:, 0]] & target[codes[:, 1]]

    if has_own_header(grid.text) and all(row.filled == 2 for row in body.tail):
        return stray  # no sheet or report looks like this, and a node may be called Total

    numeric = all(
        usual_kind(row.cell(c) for row in grid.head[1:-1]) == "number" for c in columns[:2]
    )

    def is_alone(position: int, column: int) -> bool:
        return np.count_nonzero(codes == codes[position, column]) <= 2

    for position, row in enumerate(grid.head[:1]):
        if _is_rule(row) or (grid.names and _is_units(row, columns, numeric) and len(codes) > 1):
            stray[position] = True
    for position, row in zip(range(len(codes) - 1, 0, -1), reversed(body.tail), strict=False):
        ends = [row.cell(column) for column in columns[:2]]
        opening = next((c for c, cell in enumerate(row.cells) if cell), 0)
        wordy = _TOTAL.fullmatch(row.cells[opening]) or _REMARK.fullmatch(" ".join(row.cells))
        if wordy and opening in columns[:2] and all(ends) and not numeric:
            other = 1 - columns.index(opening)
            strangers = np.count_nonzero(codes == codes[position, other]) == 1
            wordy = wordy if strangers and is_alone(position, 1 - other) else None
        if wordy or _is_rule(row) or (numeric and "number" not in map(kind_of, ends)):
            stray[position] = True
        elif all(ends):
            break
    return stray


def _is_rule(row: Row) -> bool:
    return all(_RULE.fullmatch(cell) for cell in row.cells if cell)


def _is_units(row: Row, columns: list[int], numeric: bool) -> bool:
    ends = [row.cell(column) for column in columns[:2]]
    if any(kind_of(cell) in ("number", "date", "address") for cell in row.cells):
        return False
    return numeric or all(map(_UNIT.fullmatch, ends))


def check_widths(grid: Grid, body: Body, columns: list[int], edge: Flags) -> list[str]:
    """Refuse rows whose extra cells mean that the columns have shifted or that edges are lost."""
    cells, codes = body.groups[0]
    usual = len(grid.names) or int(body.widths.min(where=edge, initial=grid.width))
    wide = edge & (body.widths > usual)
    if not wide.any():
        return []
    lines = body.lines[wide]
    regular = edge & ~wide
    if not grid.names:
        _check_unnamed(grid, usual, columns, regular.sum() < len(lines))
    elif max(columns) == usual - 1 and speaks_of_messages(grid.names[-1]) and regular.any():
        raise _ragged(lines[0], "has more cells than the header; put quotes around a cell's list")
    elif regular.any():
        familiar = np.zeros(len(cells), np.bool_)
        familiar[codes[regular]] = True
        kind = usual_kind(grid.sample(columns[0]))
        for code in np.flatnonzero(~familiar).tolist():
            familiar[code] = kind == kind_of(tidy(cells[code])) != "text"
        if (shifted := wide & ~familiar[codes[:, :2]].all(axis=1)).any():
            cause = (
                f"has more cells than the header, so one of the {grid.dialect.between} may be text"
            )
            raise _ragged(body.lines[shifted][0], cause)
    return [f"ignored the extra cells of {count(len(lines), 'row')} ({on_lines(lines)})"]


def _check_unnamed(grid: Grid, usual: int, columns: list[int], mostly_wide: bool) -> None:
    """Without a header, cells past the usual ones may be weights, but not more nodes or names."""
    nodes = {cell for column in columns for cell in grid.sample(column)}
    wide = [
        row for row in grid.head if len(row.cells) > usual and row.cell(2)[:1] not in ("{", "#")
    ]
    many_widths = len({len(row.cells) for row in wide}) > 1
    for row in wide if usual <= 2 or many_widths else []:
        extra = row.cells[max(usual, 2) :]
        kinds = {kind_of(cell) for cell in extra}
        if many_widths and all(cell.isdigit() for cell in row.cells) and len(extra) > 1:
            raise _ragged(row.line, _LISTS)
        if kinds & {"text", "address"} and nodes.intersection(extra):
            raise _ragged(row.line, _LISTS)
        if "text" in kinds and grid.dialect.separator == " ":
            cause = f"has more words than others ({listed(row.cells, 5)}); quote names with spaces"
            raise _ragged(row.line, cause)


_LISTS = "seems to list several neighbours; give --format adjlist or --format metis if so"


def check_separators(grid: Grid, body: Body, lone: Flags) -> None:
    """Refuse rows of one cell that are edges written with another separator."""
    cells, codes = body.groups[0]
    known = set(map(tidy, cells))
    for position in np.flatnonzero(lone & (body.widths == 1))[:100].tolist():
        parts = re.split(r"\s*[,;|\t ]\s*", tidy(cells[codes[position].max()]))
        if len(parts) == grid.width and known.issuperset(parts[:2]) | all(map(str.isdigit, parts)):
            raise InputError(
                f"line {body.lines[position]} is not separated by {grid.dialect.between}, "
                "as the other lines are"
            )


def _ragged(line: int, cause: str) -> InputError:
    return InputError(f"line {line} {cause} (--source and --target read the columns as they stand)")
