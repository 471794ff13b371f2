"""Find where a table's data starts, and the header above it if there is one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kithnet.errors import InputError
from kithnet.io.options import TableOptions
from kithnet.io.tabular.cells import Kind, kind_of, usual_kind
from kithnet.io.tabular.dialects import TITLE_ROWS, opening_comments
from kithnet.io.tabular.endpoints import asked_names
from kithnet.io.tabular.grid import MAX_COLUMNS, Grid, Row
from kithnet.io.tabular.names import names_role, usual_pairs, words
from kithnet.io.tabular.row_names import has_row_names
from kithnet.io.tabular.scanning import Dialect
from kithnet.io.wording import listed
from kithnet.wording import count


def find_header(grid: Grid, options: TableOptions) -> tuple[Grid, list[str]]:
    """The grid with its names and its first line of data set, and notes that say which."""
    rows = [row for row in grid.head if row.filled > 1]
    if not rows:
        raise InputError(
            f"line {grid.head[0].line} has one cell, and an edge needs two, separated by a comma, "
            "a semicolon, a tab, a pipe or spaces"
            if grid.head
            else "the file has no edges"
        )
    if max(len(row.cells) for row in rows) == MAX_COLUMNS:
        raise InputError(f"a row has {MAX_COLUMNS:,} cells or more, which is the limit")
    if grid.named:
        top = grid.head[0]
        return replace(grid, names=top.cells, start=top.line + 1), ["named columns"]
    if options.header is False:
        first, is_header = _untitled(rows, grid.width)[0], False
    elif named := _named_row(rows, options):
        first, is_header = named, True
    elif names := _commented_names(grid, options):
        return replace(grid, names=names, start=rows[0].line), ["a header in a comment"]
    else:
        first, is_header = _judge(grid, rows, options)

    notes = [f"a header on line {first.line}" if is_header else "no header"]
    if titles := grid.head.index(first):
        notes.append(f"left out {count(titles, 'row')} above the table")
    below = replace(grid, names=first.cells * is_header, start=first.line + is_header)
    if has_row_names(below, options):
        notes.append("took the first column, which the header does not name, for row numbers")
        below = replace(below, names=["", *below.names])
    return below, notes


def _are_names(cells: list[str], options: TableOptions) -> bool:
    if asked := asked_names(options):
        return any(words(name) in map(words, cells) for name in asked)
    # `From,2024-01-01,To,2024-02-01` is a title.
    return bool(usual_pairs(cells)) and "date" not in map(kind_of, cells)


def _named_row(rows: list[Row], options: TableOptions) -> Row | None:
    """The first row with usual names, unless those words are nodes like any other."""
    for position, row in enumerate(rows[:TITLE_ROWS]):
        if not _are_names(row.cells, options):
            continue
        if options.header or asked_names(options):
            return row
        others = {
            _shape(cell) for other in rows if other.cells != row.cells for cell in other.cells
        }
        ends = [_shape(row.cells[column]) for column in usual_pairs(row.cells)[0]]
        below_edges = position > 0 and not others.isdisjoint(ends)
        if not (others.issuperset(ends) and "#" in ends[0]) and not (
            below_edges and len(rows[position - 1].cells) == len(row.cells) == rows[0].filled
        ):
            return row
    return None


def _shape(cell: str) -> str:
    """What `user1` has in common with `user7`, and `u` with `k`."""
    return cell if cell.isdigit() else re.sub(r"\d+$|(?<![^\W_])[^\W\d_]$", "#", cell[-40:])


def _commented_names(grid: Grid, options: TableOptions) -> list[str]:
    widths = {len(row.cells) for row in grid.head}
    for comment in reversed(opening_comments(grid.text)[-TITLE_ROWS:]):
        for dialect in (grid.dialect, Dialect(","), Dialect(" ")):
            for row in Grid(comment.encode(), dialect).head:
                introduced = re.fullmatch(r"(?i)(columns|fields|format):", row.cells[0])
                cells = row.cells[1:] if introduced else row.cells
                if len(cells) in widths and _are_names(cells, options):
                    return cells
    return []


def _judge(grid: Grid, rows: list[Row], options: TableOptions) -> tuple[Row, bool]:
    """With no usual names to go by: the table's first row, and whether it is a header."""
    later = rows[len(rows) // 2 :]
    kinds = [usual_kind(row.cell(c) for row in later) for c in range(min(grid.width, 50))]
    rows = _untitled(rows, grid.width)
    seen = Counter(cell for row in rows for cell in set(row.cells))
    edge = next((i for i, row in enumerate(rows) if _is_edge(row, kinds, seen)), len(rows))
    above = rows[max(edge - 1, 0)]
    if edge and _stands_out(above, kinds) and not any(map(str.isdigit, above.cells[:2])):
        wordy_title = grid.dialect.separator == " " and len(above.cells) > grid.width
        is_title = wordy_title or len(above.cells) < grid.width - 1
        if is_title and edge < len(rows) and not options.header:
            return rows[edge], False
        return above, True
    first = rows[0]
    if options.header or asked_names(options) or _is_default_header(first):
        return first, True
    if edge == 0 and not _holds_counts(grid, first):
        return first, False
    if any(names_role(cell, role) for cell in first.cells[:50] for role in (0, 1)):
        return first, True
    if edge and not _stands_out(first, kinds) and _recurs(grid, first):
        return first, False
    raise InputError(
        f"line {first.line} ({listed(first.cells, 4)}) could be a header or an edge; "
        "give --header or --no-header"
    )


def _untitled(rows: list[Row], width: int) -> list[Row]:
    """The rows from the first that is not text of another width, set apart by an empty line."""
    for position, row in enumerate(rows[: min(TITLE_ROWS, len(rows) - 1)]):
        if len(row.cells) == width or kind_of(row.cells[0]) == "number":
            break
        if rows[position + 1].line > row.line + 1:
            return rows[position + 1 :]
    return rows


def _is_edge(row: Row, kinds: Sequence[Kind], seen: Counter[str]) -> bool:
    """Whether its words recur, or it has numbers, dates or addresses where other rows do."""
    if any(seen[cell] > 1 and kind_of(cell) in ("text", "address") for cell in row.cells[:50]):
        return True
    typed = [(kind_of(cell), kind) for cell, kind in zip(row.cells, kinds, strict=False)]
    fits = any(own == kind not in ("text", "empty") for own, kind in typed)
    return fits and not _stands_out(row, kinds)


def _stands_out(row: Row, kinds: Sequence[Kind]) -> bool:
    """Whether it has text above numbers, dates or addresses."""
    typed = zip(row.cells, kinds, strict=False)
    return any(kind not in ("text", "empty") and kind_of(cell) == "text" for cell, kind in typed)


def _is_default_header(row: Row) -> bool:
    """Whether it is `,0,1`, which pandas writes above an index and unnamed columns."""
    return row.cells == ["", *map(str, range(len(row.cells) - 1))]


def _holds_counts(grid: Grid, row: Row) -> bool:
    """Whether the row reads as the numbers of nodes and of edges that follow."""
    if not (2 <= len(row.cells) <= 3 and all(re.fullmatch("[0-9]{1,10}", c) for c in row.cells)):
        return False
    edges = int(row.cells[-1])
    if not 10 <= edges <= len(grid.text) or abs(grid.text.count(b"\n") - row.line - edges) > 2:
        return False
    ends = replace(grid, start=row.line + 1).read([0, 1]).groups[0]
    nodes = len(ends.values)
    return len(ends.codes) == edges and nodes <= int(row.cells[0]) <= 2 * nodes


def _recurs(grid: Grid, row: Row) -> bool:
    """Whether one of the row's first two cells comes again anywhere in those columns."""
    return replace(grid, start=row.line + 1).holds([0, 1], filter(None, row.cells[:2]))
