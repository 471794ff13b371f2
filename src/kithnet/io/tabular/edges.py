"""Read a table with a row for each edge or message."""

import re
from itertools import compress

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.errors import InputError
from kithnet.io.options import TableOptions
from kithnet.io.tabular.cells import tidy
from kithnet.io.tabular.dialects import opening_comments
from kithnet.io.tabular.endpoints import asked_names, find_endpoints
from kithnet.io.tabular.exact import exact_labels
from kithnet.io.tabular.grid import Body, Grid
from kithnet.io.tabular.header import find_header
from kithnet.io.tabular.names import is_weight, speaks_of_messages, usual_pairs, words
from kithnet.io.tabular.people import People, identify
from kithnet.io.tabular.spellings import doubts
from kithnet.io.tabular.strays import check_separators, check_widths, find_strays
from kithnet.io.ties import Ties
from kithnet.io.wording import on_lines
from kithnet.wording import count

_KONECT = re.compile(r"\s*(?:sym|asym|bip) [a-z]+\s*$")
_UNDIRECTED = re.compile(r"(?i)\s*(?:sym|bip)\b|\W*+(?:\w++\W++){0,2}(?<!not )undirected\b")


def read_edges(grid: Grid, description: str, options: TableOptions) -> Ties:
    comments = opening_comments(grid.text)
    if comments and _KONECT.match(comments[0]):
        options = options.with_ends_first()
    grid, (heading, *notes) = find_header(grid, options)
    if not grid.head:
        grid.read([0])  # an open quote may be the cause
        raise InputError("the file has no edges, only a header")
    columns = find_endpoints(grid, options)
    body = grid.read(columns, *_direction_column(grid))
    cells, codes = body.groups[0]
    if body.comments > len(comments):
        notes.append(f"left out {count(body.comments, 'comment line')}, which # or % starts")

    if (labels := exact_labels(grid.text, cells)) is not None:
        people, edge = People.one_a_cell(labels), np.ones(len(codes), np.bool_)
    else:
        people, edge = _find_edges(grid, body, columns, options, notes)
    notes[:0] = (
        f"{description}, with {heading} and {count(len(codes), 'row')}",
        _describe(grid, columns, options),
    )
    rows, pairs = _pair_up(people, codes, edge, notes)
    if options.where is not None:
        from kithnet.io.tabular.where import matching

        rows = np.arange(len(pairs)) if rows is None else rows
        keep = matching(grid, options, columns, people.labels, rows, pairs, notes)
        rows, pairs = rows[keep], pairs[keep]

    ties = Ties(people.labels, pairs, notes=notes, noun="row")
    if len(pairs) != np.count_nonzero(edge) and options.where is None:
        ties.noun = "message"
    weights = [column for column, name in enumerate(grid.names) if is_weight(name)]
    ties.weighted = bool(weights)
    if weights and options.where is None and {"0", "0.0"}.intersection(grid.sample(weights[0])):
        notes.append("took rows of weight 0 for edges too; --where can leave them out")
    if len(body.groups) > 1:
        kinds, kind = body.groups[1]
        is_undirected = np.array([tidy(k).lower() in ("undirected", "mutual") for k in kinds])
        ties.undirected = is_undirected[kind[:, 0] if rows is None else kind[rows, 0]]
    elif any(map(_UNDIRECTED.match, comments)):
        ties.undirected = True
    if rows is not None:
        _drop_unused(ties)
    notes += doubts(ties.labels) if labels is None else []
    if comments and comments[0].split()[:1] == ["bip"]:
        _separate_sides(ties)
    return ties


def _describe(grid: Grid, columns: list[int], options: TableOptions) -> str:
    """Name the columns. A row that was only declared a header may hold people's names."""
    safe = bool(usual_pairs(grid.names) or asked_names(options))
    source, *targets = (
        f"{c + 1} ({grid.names[c]})" if safe and "".join(grid.names[c : c + 1]) else str(c + 1)
        for c in columns
    )
    note = f"edges go from column {source} to column {' and '.join(targets)}"
    unused = [n for c, n in enumerate(grid.names) if c not in columns and words(n) in ("cc", "bcc")]
    if unused:
        wanted = ",".join([*(str(c + 1) for c in columns[1:]), *unused])
        note += f"; --target {wanted} would count copies too"
    elif not grid.names and grid.width > len(columns):
        note += "; dropped the other columns, such as weights or times"
    return note


def _direction_column(grid: Grid) -> list[list[int]]:
    """Gephi's column that calls each edge Directed or Undirected, if there is one."""
    for column, name in enumerate(grid.names):
        values = set(map(str.lower, grid.sample(column))) if words(name) == "type" else set()
        if values and values <= {"directed", "undirected", "mutual"}:
            return [[column]]
    return []


def _find_edges(
    grid: Grid, body: Body, columns: list[int], options: TableOptions, notes: list[str]
) -> tuple[People, Flags]:
    """The people in the table, and which rows are edges."""
    cells, codes = body.groups[0]
    edge = ~find_strays(grid, body, columns)
    if not edge.all():
        notes.append(_left_out(body.lines[~edge], "of headings or totals"))
        used = np.zeros(len(cells), np.bool_)
        used[codes[edge]] = True
        cells = [cell if keep else "" for cell, keep in zip(cells, used.tolist(), strict=True)]
    sends = np.zeros(len(cells), np.bool_)
    sends[codes[:, 0]] = True
    is_log = any(speaks_of_messages(name) for c, name in enumerate(grid.names) if c in columns[1:])
    people = identify(cells, sends, options.split, is_log, notes)

    if not people.sizes.all():
        named = (people.sizes > 0)[codes]
        lacking = edge & ~(named[:, 0] & named[:, 1:].any(axis=1))
        if lacking.any():
            check_separators(grid, body, lacking)
            notes.append(_left_out(body.lines[lacking], "without a source or target"))
            edge &= ~lacking
    if not edge.any():
        raise InputError("the file has no edges: no row has both a source and a target")
    if options.source is None or options.target is None:
        notes += check_widths(grid, body, columns, edge)
    return people, edge


def _left_out(lines: Ints, why: str) -> str:
    return f"left out {count(len(lines), 'row')} {why} ({on_lines(lines)})"


def _pair_up(
    people: People, codes: Ints, edge: Flags, notes: list[str]
) -> tuple[Ints | None, Ints]:
    """The row of each (sender, recipient) pair, or None if they go one to one; and the pairs."""
    if codes.shape[1] == 2 and edge.all() and people.sizes.max() == 1:
        as_coded = people.members is people.starts
        return None, codes if as_coded else people.members[people.starts][codes]
    rows = np.repeat(np.flatnonzero(edge), codes.shape[1] - 1)
    cells = codes[edge, 1:].ravel()
    sizes = people.sizes[cells]
    if lists := np.count_nonzero(sizes > 1):
        notes.append(f"split {count(lists, 'cell')} with several recipients")
    if lists := np.count_nonzero(people.sizes[codes[edge, 0]] > 1):
        notes.append(f"took the first of several senders in {count(lists, 'row')}")
    rows = np.repeat(rows, sizes)
    within = np.arange(len(rows)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    recipients = people.members[np.repeat(people.starts[cells], sizes) + within]
    if codes.shape[1] > 2:  # someone in both To and Cc still got one message
        _, once = np.unique(rows << 32 | recipients, return_index=True)
        rows, recipients = rows[once], recipients[once]
    return rows, np.column_stack((people.members[people.starts][codes[rows, 0]], recipients))


def _drop_unused(ties: Ties) -> None:
    """Someone named only in rows that were left out is not a node."""
    used = np.zeros(len(ties.labels), np.bool_)
    used[ties.pairs] = True
    if not used.all():
        ties.labels = list(compress(ties.labels, used.tolist()))
        ties.pairs = (np.cumsum(used, dtype=np.int32) - np.int32(1))[ties.pairs]


def _separate_sides(ties: Ties) -> None:
    """In KONECT's bipartite files, each column numbers its own nodes from one."""
    ties.pairs[:, 1] += len(ties.labels)
    ties.labels = [f"{side}-{label}" for side in ("left", "right") for label in ties.labels]
    ties.notes.append("the file says that it is bipartite, so the two columns hold different nodes")
    _drop_unused(ties)
