"""Find what separates a table's cells, and what its comments say."""

import re
from collections import Counter
from dataclasses import replace

from kithnet.io.tabular.cells import kind_of
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.names import usual_pairs
from kithnet.io.tabular.scanning import SEPARATORS, Dialect

TITLE_ROWS = 50  # a header is looked for no further down
_SAMPLE_BYTES = 2**18


def find_grid(text: bytes, separator: str | None = None) -> Grid:
    """Cut the text in the way that gives a header of usual names, or else the most even rows."""
    if declared := re.match(rb'(?i)"?sep=([\t;|,:^~ ])"?[,;]*[\r\n]', text):
        return _with_comments(Grid(text, Dialect(declared[1].decode()), start=2))
    present = [s for s in SEPARATORS if s == " " or s.encode() in text[: 16 * _SAMPLE_BYTES]]
    present = [separator] if separator else present
    grids = [_with_comments(Grid(text, _dialect(text, s))) for s in present]
    return max(grids, key=_merit)  # the first wins a tie


def opening_comments(text: bytes) -> list[str]:
    """The comment lines before the first row, without their marks."""
    lines = []
    for line in text[:_SAMPLE_BYTES].splitlines():
        if line.lstrip()[:1] in (b"#", b"%"):
            lines.append(line.lstrip().lstrip(b"#%")[:5000].decode(errors="ignore"))
        elif line.strip():
            break
    return lines


def _dialect(text: bytes, separator: str) -> Dialect:
    """Many programs write tabs without quoting: if each line is a full row, no quote spans two."""
    if separator != "\t" or b'"' not in text:
        return Dialect(separator)
    tabs = text[:_SAMPLE_BYTES].partition(b"\n")[0].count(b"\t")
    full_rows = rb"(?:[^\t\n]*+(?:\t[^\t\n]*+){%d}(?:\n|\Z))*+\s*+" % tabs
    return Dialect(separator, long_quotes=tabs < 2 or not re.fullmatch(full_rows, text))


def _merit(grid: Grid) -> tuple[bool, bool, float]:
    rows = grid.head
    header = next((row for row in rows[:TITLE_ROWS] if _has_usual_names(row.cells)), None)
    if header is not None and header is not rows[-1]:
        rows = rows[rows.index(header) + 1 :]
    elif len(rows) > 2 and len(rows[0].cells) == 1 and rows[1].line > rows[0].line + 1:
        rows = rows[1:]  # a title, set apart by an empty line
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if not widths:
        return False, False, 0
    even = max(widths.values()) / len(rows)
    cut = widths.total() / len(rows)
    if " " not in grid.dialect.separator:
        # Commas that cut every row separate, however ragged the rows: spaces may be within names.
        return header is not None, False, cut
    ends = [row.cells for row in rows if len(row.cells) > 1]
    if sum(bool(re.search(r"[,;|]$|^[,;|]", cell)) for r in ends for cell in r[:2]) > len(ends) / 2:
        return False, False, 0
    # `1 2 0,5` and `a b {'x': 1, 'y': 2}` hold commas that separate nothing.
    tabbed = re.search(rb"(?m)^ *[^\s#%]+\t", grid.text[:_SAMPLE_BYTES])
    plain = cut == 1 and not tabbed and all(_is_id_pair(cells) for cells in ends)
    return header is not None, plain, even


def _has_usual_names(cells: list[str]) -> bool:
    return len(cells) > 1 and not cells[1].isdigit() and bool(usual_pairs(cells))


def _is_id_pair(cells: list[str]) -> bool:
    rest = cells[2:]
    if rest and rest[0].startswith("{"):
        return True
    return cells[0].isdigit() and cells[1].isdigit() and all(kind_of(c) != "text" for c in rest)


def _with_comments(grid: Grid) -> Grid:
    """Take `#word` for data where it is a node, or is usual in a column such as `channel`."""
    if not re.search(rb"[\r\n][#%][^\s#%]", grid.text[:_SAMPLE_BYTES]):
        return grid
    loose = replace(grid, dialect=grid.dialect._replace(tight_comments=False))
    marked = [row for row in loose.head[1:] if row.cells[0][:1] in ("#", "%")]
    fitting = {row.line: row.cells[0] for row in marked if len(row.cells) == loose.width > 1}
    others = {cell for row in loose.head for cell in row.cells[1:]}
    ends = usual_pairs(loose.head[0].cells) if fitting else []
    usual = ends and (0 not in ends[0] or len(grid.head) == 1) and 2 * len(fitting) > len(grid.head)
    return loose if usual or others.intersection(fitting.values()) else grid
