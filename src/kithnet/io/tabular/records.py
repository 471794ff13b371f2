"""Turn JSON that is only a table into text, so that one reader serves all tables."""

import csv
import io
import json
from typing import Any, TypeGuard

from kithnet.errors import InputError
from kithnet.io.tabular.names import usual_pairs

MAX_FIELDS = 1000


def table_rows(document: Any) -> list[Any] | None:
    """The objects or lists that are the document's rows, or None if it describes a graph."""
    if isinstance(document, dict):
        if {"nodes", "elements", "graph", "directed"} & document.keys():
            return None
        values, names, data = list(document.values()), document.get("columns"), document.get("data")
        if isinstance(names, list) and _are_rows(data) and dict not in map(type, data):
            # as pandas and SQL clients split a table
            return [dict(zip(map(str, map(_cell, names)), row, strict=False)) for row in data]
        if _has_ends(document):  # columns, or one record
            columns = [list(v.values()) if isinstance(v, dict) else v for v in values]
            if not all(isinstance(c, list) and len(c) == len(columns[0]) for c in columns):
                return [document]
            return [dict(zip(document, row, strict=True)) for row in zip(*columns, strict=True)]
        if values and _are_rows(values) and _has_ends(values[0]):  # records under their ids
            return values
        tables = [rows for rows in values if rows and _are_rows(rows)]
        return tables[0] if len(tables) == 1 else None
    return document if _are_rows(document) else None


def rows_text(rows: list[Any]) -> tuple[bytes, bool]:
    """The rows as CSV, and whether that starts with their names."""
    named = bool(rows) and isinstance(rows[0], dict)
    if named:
        names = list(dict.fromkeys(name for row in rows for name in row))
        if len(names) > MAX_FIELDS:
            raise InputError(f"the records have {len(names):,} fields; the limit is {MAX_FIELDS:,}")
        rows = [names, *([row.get(name) for name in names] for row in rows)]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode(errors="backslashreplace"), named


def _has_ends(record: Any) -> bool:
    """Whether an object's keys name the ends of an edge. Single letters may be nodes."""
    return isinstance(record, dict) and bool(usual_pairs([key for key in record if len(key) > 1]))


def _are_rows(rows: Any) -> TypeGuard[list[Any]]:
    return isinstance(rows, list) and set(map(type, rows)) in (set(), {dict}, {list})


def _cell(value: Any) -> Any:
    """A person may be an object with an id or an address, and recipients a list of them."""
    if isinstance(value, dict):
        keys = [key for key in ("id", "address", "email", "emailAddress", "name") if key in value]
        return _cell(value[keys[0]]) if keys else json.dumps(value, ensure_ascii=False)
    if isinstance(value, list):
        return "[" + ", ".join('"' + str(_cell(v)).replace('"', "'") + '"' for v in value) + "]"
    return value
