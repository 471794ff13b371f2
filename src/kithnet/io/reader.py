"""Read a network from a file, a stream or a data frame."""

import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from kithnet.checks import check_count
from kithnet.errors import InputError, ParameterError
from kithnet.io import formats
from kithnet.io.decoding import NOT_TEXT, as_utf8
from kithnet.io.draft import recorded_seed
from kithnet.io.options import Columns, TableOptions
from kithnet.io.tabular.dialects import find_grid
from kithnet.io.tabular.edges import read_edges
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.matrix import find_matrix, read_matrix
from kithnet.io.tabular.neighbors import read_adjacency_list
from kithnet.io.tabular.scanning import Dialect
from kithnet.io.ties import Ties, build_network
from kithnet.io.unpacking import load, unpack
from kithnet.network import Network, Origin

# Each of these modules of `graphs` has `read(text) -> Ties`.
_GRAPH_READERS = {
    "graphml": "xml",
    "gexf": "xml",
    "gml": "gml",
    "pajek": "pajek",
    "dl": "ucinet",
    "mtx": "matrix_market",
    "metis": "metis",
}


def read(
    data: Any,
    /,
    *,
    mutual: bool = False,
    min_messages: int = 1,
    where: str | None = None,
    largest_component: bool = False,
    source: str | int | None = None,
    target: Columns | None = None,
    header: bool | None = None,
    split: str | None = None,
    day_first: bool | None = None,
    sheet: str | int | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Network:
    """Read an edge table, a message log or a graph file as a simple undirected network.

    Labels are text, and nodes are numbered in the order of their labels. `network.origin.notes`
    tells how the data was understood and what was merged or left out. Where it could be read in
    more than one way, `InputError` names the option that settles it.

    Parameters
    ----------
    data
        A path, `-` for standard input, an open file, or a Polars or pandas frame.
    mutual
        Link two people only if each wrote to the other. Those left without a tie are not kept.
    min_messages
        Link two people only after this many messages; with `mutual`, this many each way.
    where
        Keep the rows that match this SQL condition, such as `"deleted = 0"`.
    largest_component
        Keep only the largest connected component.
    source, target
        The columns of senders and of recipients, by name or by position from 1. `target` may be
        several, such as `["to", "cc"]`.
    header
        Whether the first row names the columns.
    split
        The characters between several recipients in one cell, or `"none"`.
    day_first
        Whether 01/02/2024 is in February, where no other date in its column tells.
    sheet
        The workbook's sheet, by name or by position from 1.
    format
        One of `kithnet.io.formats.READABLE`, where neither content nor name tells.
    encoding
        The text's encoding, if it is not UTF-8, UTF-16 or Western Windows text.
    """
    min_messages = check_count("--min-messages", min_messages, 1)
    kind = None if format is None else formats.named_format(format)
    options = TableOptions(where, source, target, header, split, day_first, sheet)
    is_frame = type(data).__name__ in ("DataFrame", "LazyFrame")
    path = "data frame" if is_frame else _path_of(data)
    name = "standard input" if path == "-" else Path(path).name
    try:
        if is_frame:
            ties, seed = _read_frame(data, kind, options), None
        else:
            ties, seed = _read_file(*unpack(load(data), name), kind, encoding, options)
        return build_network(
            ties,
            Origin(name, seed),
            mutual=mutual,
            min_messages=min_messages,
            largest_component=largest_component,
        )
    except InputError as error:
        raise InputError(f"{name if path == '-' else path}: {error}") from error.__cause__


def _path_of(data: Any) -> str:
    if isinstance(data, str | os.PathLike):
        return os.fsdecode(data)
    if not hasattr(data, "read"):
        raise ParameterError(
            f"expected a path, an open file or a data frame, not {type(data).__name__}; "
            "Network.from_edges takes pairs of numbers"
        )
    return name if isinstance(name := getattr(data, "name", None), str) else "stream"


def _read_frame(frame: Any, kind: str | None, options: TableOptions) -> Ties:
    from kithnet.io.tabular.frames import frame_text

    return _read_converted(frame_text(frame), "a table", kind, options)


def _read_file(
    content: bytes, name: str, kind: str | None, encoding: str | None, options: TableOptions
) -> tuple[Ties, int | None]:
    """The ties in a file, and the seed that it says it was drawn with."""
    binary = formats.binary_format(content) or (kind if kind in ("excel", "parquet") else None)
    if options.sheet is not None and binary != "excel":
        raise ParameterError(f"--sheet is for workbooks, and {name} is not one")
    if binary == "parquet":
        from kithnet.io.tabular.frames import parquet_text

        ties = _read_converted(parquet_text(content), "a Parquet table", kind, options)
        return ties, recorded_seed(content)
    if binary == "excel":
        from kithnet.io.tabular.workbooks import workbook_text

        text, description = workbook_text(content, options.sheet)
        return _read_grid(Grid(text, Dialect(",")), description, kind, options), None

    text, notes = as_utf8(content, encoding or formats.declared_encoding(content))
    if formats.is_binary(text):
        raise InputError(NOT_TEXT)
    if text.startswith(b"```"):  # copied from a chat or a README
        text = re.sub(rb"(?m)^```.*", b"", text)
    kind = kind or formats.text_format(text, name)
    if kind in _GRAPH_READERS:
        options.refuse_for("a graph file")
        ties = import_module(f"kithnet.io.graphs.{_GRAPH_READERS[kind]}").read(text)
    elif kind == "json":
        ties = _read_json(text, options)
    else:
        grid = find_grid(text, {"tsv": "\t", "ncol": " "}.get(kind or ""))
        ties = _read_grid(grid, f"a table separated by {grid.dialect.between}", kind, options)
    ties.notes[1:1] = notes
    return ties, recorded_seed(text) if kind in _GRAPH_READERS else None


def _read_json(text: bytes, options: TableOptions) -> Ties:
    from kithnet.io.graphs import node_link
    from kithnet.io.tabular.records import rows_text, table_rows

    document = node_link.parse(text)
    if isinstance(document, dict) and document.get("format") == "kithnet-model":
        raise InputError("this is a model, not a network; `kithnet sample` draws networks from it")
    if (rows := table_rows(document)) is None:
        options.refuse_for("a graph file")
        return node_link.read(document)
    text, named = rows_text(rows)
    return _read_grid(Grid(text, Dialect(","), named=named), "JSON records", None, options)


def _read_converted(text: bytes, description: str, kind: str | None, options: TableOptions) -> Ties:
    """Read the CSV made from a table that has column names of its own."""
    grid = Grid(text, Dialect(",", tight_comments=False), named=options.header is not False)
    return _read_grid(grid, description, kind, options)


def _read_grid(grid: Grid, description: str, kind: str | None, options: TableOptions) -> Ties:
    if kind == "adjlist":
        options.refuse_for("an adjacency list")
        return read_adjacency_list(grid)
    if kind in ("konect", "ncol"):
        options = options.with_ends_first()
    has_edges = kind in formats.EDGE_TABLES or (options.source, options.target) != (None, None)
    if kind == "matrix" or not has_edges:
        if matrix := find_matrix(grid, certain=kind == "matrix"):
            options.refuse_for("an adjacency matrix")
            return read_matrix(matrix)
        if kind == "matrix":
            raise InputError("this is not a square table of numbers, as a matrix must be")
    return read_edges(grid, description, options)
