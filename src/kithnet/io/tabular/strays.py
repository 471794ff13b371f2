"""Rows of a table that are not edges, and rows that do not fit its columns."""

import re

import numpy as np

from kithnet.arrays import Flags
from kithnet.errors import InputError
from kithnet.io.tabular.cells import kind_of, tidy, usual_kind
from kithnet.io.tabular.grid import Body, Grid, Row
from kithnet.io.tabular.names import speaks_of_messages
from kithnet.io.wording import listed, on_lines
from kithnet.wording import count

_TOTAL = r"(?i:(?:grand |sub)?(?:totals?|totale|sum|summe|gesamt)\b.{0,20})"
_REMARK = (
    r"(?i:\(?\d+ (?:rows?|records?)\b.*"
    r"|(?:exported|generated|printed|end of|page \d+|completion time)\b.*)"
)
_RULE = r"[-=+:_ ]{3,}"
_UNIT = r"\(.*\)|\[.*\]|<\w+>|(?i:text|string|str|id|name|int|integer|-|)"
_LISTS = "seems to list several neighbours; give --format adjlist or --format metis if so"
SUSPECT = f"^(?:{_TOTAL}|{_REMARK}|{_RULE}|{_UNIT})$"
"""Matches each label that could get its row taken for a stray."""


def find_strays(grid: Grid, body: Body, columns: list[int]) -> Flags:
    """Repeats of the header, a rule or units below it, and totals or remarks at the end."""
    cells, codes = body.groups[0]
    stray, ends = np.zeros(len(codes), np.bool_), columns[:2]
    if max(ends) < len(grid.names):
        names = [grid.names[column] for column in ends]
        spellings = [{n, f'"{n}"', f"\ufeff{n}", f'\ufeff"{n}"'} for n in names]
        if not spellings[1].isdisjoint(cells):
            source, target = (np.array([cell in s for cell in cells]) for s in spellings)
            stray = source[codes[:, 0]] & target[codes[:, 1]]

    numeric = all(usual_kind(row.cell(c) for row in grid.head[1:-1]) == "number" for c in ends)

    def is_prose(row: Row) -> bool:
        """Words among numeric ids, in a row that is not simply an edge between two names."""
        wordy = numeric and all(kind_of(row.cell(column)) == "text" for column in ends)
        return wordy and (len(row.cells) != grid.width or all(" " in row.cell(c) for c in ends))

    def has_strangers(position: int) -> bool:
        return int(np.isin(codes, codes[position, :2]).sum()) == 2

    first = grid.head[0]
    if grid.names and len(codes) > 1 and not {"number", "date"} & set(map(kind_of, first.cells)):
        units = all(re.fullmatch(_UNIT, first.cell(c)) and first.cell(c) for c in ends)
        units = units and has_strangers(0)
        headings = numeric and first.filled > 2
        stray[0] |= units or headings or is_prose(first) or _is_rule(first)
    for position, row in zip(range(len(codes) - 1, 0, -1), reversed(body.tail), strict=False):
        opening, complete = next(filter(None, row.cells), ""), all(map(row.cell, ends))
        total, remark = re.fullmatch(_TOTAL, opening), re.fullmatch(_REMARK, " ".join(row.cells))
        closing = bool(total or remark)
        if closing and complete and not numeric and opening in map(row.cell, ends):
            # Among names, it takes more: a firm may be called Total.
            summed = "number" in map(kind_of, map(row.cell, ends))
            closing = has_strangers(position) and (summed or bool(remark))
        if closing or is_prose(row) or _is_rule(row):
            stray[position] = True
        elif complete:
            break
    return stray


def _is_rule(row: Row) -> bool:
    return row.filled > 0 and all(re.fullmatch(_RULE, cell) for cell in row.cells if cell)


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
        _check_unnamed(grid, usual, columns)
    elif max(columns) == usual - 1 and speaks_of_messages(grid.names[-1]) and regular.any():
        raise _ragged(lines[0], "has more cells than the header; put quotes around a cell's list")
    elif not regular.any():
        _check_unnamed(grid, usual, columns)
    else:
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


def _check_unnamed(grid: Grid, usual: int, columns: list[int]) -> None:
    """Cells that no header names may be weights, but not more nodes or names."""
    nodes = {cell for column in columns for cell in grid.sample(column)}
    wide = [
        row for row in grid.head if len(row.cells) > usual and row.cell(2)[:1] not in ("{", "#")
    ]
    many_widths = len({len(row.cells) for row in wide}) > 1
    lone_nodes = any(len(row.cells) == 1 and row.cells[0].isdigit() for row in grid.head)
    for row in wide if usual <= 2 or many_widths or grid.names else []:
        extra = row.cells[max(usual, 2) :]
        kinds = {kind_of(cell) for cell in extra}
        if many_widths and all(cell.isdigit() for cell in row.cells) and len(extra) > 1:
            raise _ragged(row.line, _LISTS)
        if (lone_nodes or kinds & {"text", "address"}) and nodes.intersection(extra):
            raise _ragged(row.line, _LISTS)
        is_spaced = grid.dialect.separator == " "
        if is_spaced and "text" in kinds and kind_of(row.cell(columns[0])) == "text":
            cause = f"has too many words ({listed(row.cells, 5)}); quote names with spaces"
            raise _ragged(row.line, cause)


def check_separators(grid: Grid, body: Body, lone: Flags) -> None:
    """Refuse rows of one cell that are edges written with another separator."""
    cells, codes = body.groups[0]
    known = set(map(tidy, cells))
    for position in np.flatnonzero(lone & (body.widths == 1))[:100].tolist():
        cell = max((tidy(cells[code]) for code in codes[position]), key=len)
        parts = re.split(r"\s*[,;|\t ]\s*", cell)
        are_nodes = known.issuperset(parts[:2]) or all(map(str.isdigit, parts))
        if are_nodes and len(parts) == grid.width > 1:
            raise InputError(
                f"line {body.lines[position]} is not separated by {grid.dialect.between}, "
                "as the other lines are"
            )


def _ragged(line: int, cause: str) -> InputError:
    return InputError(f"line {line} {cause} (--source and --target read the columns as they stand)")
