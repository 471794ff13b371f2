"""UCINET DL. igraph's reader refuses valued matrices, node lists and what UCINET itself exports."""

import re

import numpy as np

from kithnet.errors import InputError
from kithnet.io.limits import check_declared
from kithnet.io.ties import Ties, best_labels, numbered
from kithnet.io.wording import quoted

_WORD = re.compile(r'"([^"\n]*)"|([^\s,"]+)')
_LABELS = re.compile(r"(?i)\b(?:(row|col|column|matrix|level)\s+)?labels(\s+embedded)?\s*:?")
_KEYWORD = re.compile(r"(?i)\b(?:format|diagonal|n|nm|nr|nc)\s*=")
_MATRICES = ("fullmatrix", "lowerhalf", "upperhalf")
_SHORT = {
    "fm": "fullmatrix",
    "lh": "lowerhalf",
    "uh": "upperhalf",
    "el1": "edgelist1",
    "nl1": "nodelist1",
}


def read(content: bytes) -> Ties:
    header, *data = re.split(r"(?i)\bdata\s*:", content.decode(), maxsplit=1)
    size = re.search(r"(?i)\bn\s*[= ]\s*([0-9]{1,30})", header)
    if not (data and size):
        raise InputError("a DL file needs `n=` and `data:`; two-mode data (nr=, nc=) is not read")
    nodes = check_declared(int(size[1]), content)
    declared = re.search(r"(?i)\bformat\s*=?\s*(\w+)", header)
    layout = declared[1].lower() if declared else "fullmatrix"
    layout = _SHORT.get(layout, layout)

    labels, embedded = _labels(header)
    number = {label.lower(): position for position, label in enumerate(labels)}

    def node(word: str) -> int:
        if embedded and word.lower() not in number:
            number[word.lower()] = len(labels)
            labels.append(word)
        found = number[word.lower()] if embedded else int(_value(word)) - 1
        if not 0 <= found < nodes:
            raise InputError(f"{quoted(word)} is not among the {nodes:,} nodes that n= declares")
        return found

    rows = [row for line in data[0].splitlines() if (row := _words(line)) and row != ["!"]]
    if layout == "nodelist1":
        ties = [
            (first, node(end), 1.0) for row in rows for first in [node(row[0])] for end in row[1:]
        ]
    elif layout == "edgelist1":
        ties = [(node(row[0]), node(row[:2][-1]), _value([*row[2:], "1"][0])) for row in rows]
    elif layout in _MATRICES:
        words = [word for row in rows for word in row]
        order = [node(word) for word in words[:nodes]] if embedded else range(nodes)
        diagonal = re.search(r"(?i)diagonal\s*=?\s*absent", header) is None
        entries = _entries(words[nodes * embedded :], nodes, layout, diagonal, embedded)
        ties = [(node(name) if embedded else u, order[v], value) for name, u, v, value in entries]
    else:
        raise InputError(f"DL format {quoted(layout)} is not a matrix, edgelist1 or nodelist1")

    if len(labels) > nodes:
        raise InputError(
            f"there are {len(labels):,} labels for the {nodes:,} nodes that n= declares"
        )
    notes = ["UCINET DL"]
    labels = best_labels(numbered(nodes), [*labels, *[None] * (nodes - len(labels))], notes)
    pairs = np.array([(u, v) for u, v, value in ties if value], np.int32).reshape(-1, 2)
    weighted = any(value not in (0, 1) for _, _, value in ties)
    return Ties(labels, pairs, layout.endswith("half"), notes, weighted=weighted)


def _labels(header: str) -> tuple[list[str], bool]:
    """The labels that the header lists, and whether the data names nodes by label."""
    _, *pieces = _LABELS.split(header)
    lists = list(zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True))
    found = [_words(_KEYWORD.split(rest)[0]) for of, _, rest in lists if (of or "r")[0] in "rRcC"]
    return max(found, key=len, default=[]), any(embedded for _, embedded, _ in lists)


def _entries(
    words: list[str], nodes: int, layout: str, diagonal: bool, embedded: bool
) -> list[tuple[str, int, int, float]]:
    """Each entry but the zeros of one or more matrices: its row's label, row, column and value."""
    off_diagonal = nodes * (nodes - 1) // (1 if layout == "fullmatrix" else 2)
    size = off_diagonal + nodes * (diagonal + embedded)
    if not words or not size or len(words) % size:
        raise InputError(f"the matrix needs {size:,} values, and the data has {len(words):,}")
    stream, entries = iter(words), []
    for row in list(range(nodes)) * (len(words) // size):
        name = next(stream) if embedded else ""
        first = row if layout == "upperhalf" else 0
        last = row if layout == "lowerhalf" else nodes - 1
        for column in range(first, last + 1):
            if (diagonal or column != row) and (value := _value(next(stream))):
                entries.append((name, row, column, value))
    return entries


def _words(text: str) -> list[str]:
    return [inside or bare for inside, bare in _WORD.findall(text)]


def _value(word: str) -> float:
    if not re.fullmatch(r"[-+]?([0-9]{1,30}(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,2})?", word):
        raise InputError(f"the data has {quoted(word)} for a number")
    return float(word)
