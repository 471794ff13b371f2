"""The names of the formats, and how a file's content or name tells which it is."""

import re

from kithnet.checks import check_choice
from kithnet.errors import InputError
from kithnet.io.safe import ending

EDGE_TABLES = ("table", "konect", "ncol")
READABLE = (
    *EDGE_TABLES,
    *("csv", "tsv", "excel", "parquet", "matrix", "adjlist", "json"),
    *("graphml", "gexf", "gml", "pajek", "dl", "mtx", "metis"),
)
ALIASES = {
    "txt": "table",
    "edges": "table",
    "edgelist": "table",
    "xlsx": "excel",
    "xls": "excel",
    "ods": "excel",
    "pq": "parquet",
    "adjacency": "matrix",
    "jsonl": "json",
    "ndjson": "json",
    "net": "pajek",
    "paj": "pajek",
    "ucinet": "dl",
    "mm": "mtx",
    "matrixmarket": "mtx",
    "graph": "metis",
}

_BINARY = {"excel": rb"PK\x03\x04|\xd0\xcf\x11\xe0", "parquet": rb"PAR1[\0-\x1f]"}
_UNREADABLE = {
    "a PDF file": rb"%PDF-",
    "a Zstandard archive; unpack it first": rb"\x28\xb5\x2f\xfd",
    "a 7-Zip or RAR archive; unpack it first": rb"7z\xbc\xaf|Rar!\x1a",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a database; export the table as CSV": rb"SQLite format 3\0",
    "an Arrow file; save it as Parquet": rb"ARROW1\0",
    "a web page, perhaps in place of a download": rb"(?i)\s*<(!doctype html|html[\s>])",
    "a Graphviz drawing; export the edges as a table": rb"\s*(strict )?(di)?graph[^\n,{[]*\{",
    "a Git LFS pointer, not the data": rb"version https://git-lfs",
}
_COMMENTS = rb"(?:\s|[#%][^\r\n]*+)*+"
_OPENINGS = {
    "mtx": rb"(?i)\s*%+\s*MatrixMarket",
    "graphml": rb"\s*<(?:\?xml|!--|!DOCTYPE|(?:\w+:)?graphml|gexf)",  # or GEXF: one reader has both
    "json": rb'(?:\s|//.*+)*+(?:\{\s*["}]|\[\s*[\[\]{])',
    "pajek": rb"(?i)" + _COMMENTS + rb"\*(?:network|vertices)\b",
    "dl": rb"(?i)\s*dl[\s,]+(?:n[mrc]?\s*=|n \d+\s+[a-z]|format\b)",
    "gml": _COMMENTS + rb'(?:\w++\s++(?:"[^"]*"|[\d.]+)\s++){0,9}graph\s*\[',
}


def named_format(name: str, choices: tuple[str, ...] = READABLE) -> str:
    """The format that a user's word for it means."""
    word = re.sub(r"[-_ .]", "", str(name).lower())
    word = ALIASES.get(word, word)
    return check_choice("the format", word if word in choices else name, choices)


def binary_format(content: bytes) -> str | None:
    for description, opening in _UNREADABLE.items():
        if re.match(opening, content[:1000]):
            raise InputError(f"this is {description}")
    return next((name for name, opening in _BINARY.items() if re.match(opening, content)), None)


def text_format(text: bytes, file_name: str) -> str | None:
    """What the text opens as; or else what its name says; or None for some kind of table."""
    for name, opening in _OPENINGS.items():
        if re.match(opening, text[: 2**16]):
            return name
    word = ending(file_name)[1:]
    word = ALIASES.get(word, word)
    return word if word in ("metis", "adjlist", "json", "gml", "graphml", "gexf") else None
