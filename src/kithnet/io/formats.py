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
    "a NumPy file; pass its array to Network.from_edges, or save it as text": rb"\x93NUMPY",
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
# Text that would pass for a table of edges, and give a wrong network: by opening, or by ending.
_LOOKALIKES = {
    "Graphviz": rb"(?:/\*[^*]*\*/|//.*|\s)*+(?:strict )?(?:di)?graph\b[^\n,{[]*\{(?![}'])",
    "LEDA": _COMMENTS + rb"LEDA\.GRAPH",
    "GDF": rb"nodedef>",
    "DIMACS": rb"(?:c(?: .*)?\r?\n)*+p (?:edge|col|sp|tw|max|min) \d+ \d+\s",
    "LGL": rb"(?:# [^\s#]+\r?\n(?:[^\s#]+(?: [-\d.e]+)?\r?\n)++){4}",
    "a multiline adjacency list": _COMMENTS + rb"\S+ \d+\r?\n\S+ \{.*\}",
    "SQL statements": rb"(?i)(?:--.*|/\*.*|\s)*+(?:insert into|create table|drop table) ",
    "a mailbox": rb"From \S+ +\w{3} \w{3} +\d",
}
_LOOKALIKE_ENDINGS = ("lgl", "tgf", "sif", "dot", "gv")
_NEIGHBORS = _COMMENTS + rb"(?:[^\s:,;]++:(?:[ \t]++[^\s:,;]++)*+[ \t]*\r?\n){2}"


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
    if word in ("metis", "adjlist", "konect", "json", "gml", "graphml", "gexf"):
        return word
    others = [name for name, opening in _LOOKALIKES.items() if re.match(opening, text[: 2**16])]
    if others or word in _LOOKALIKE_ENDINGS:
        raise InputError(
            f"this looks like {others[0] if others else word.upper()}, which kithnet does not "
            "read; export the edges as a table, or give --format table if it is one"
        )
    if re.match(_NEIGHBORS, text[: 2**16]):
        raise InputError("this could list each node's neighbours; give --format adjlist or table")
    return None


def is_binary(text: bytes) -> bool:
    """Whether the start is rich in control characters, and not for odd labels that we wrote."""
    start, is_own = text[:4096], text.startswith((b"source,target", b"source\ttarget"))
    return len(re.findall(rb"[\0-\x08\x0e-\x19]", start)) > len(start) / 10 and not is_own


def declared_encoding(content: bytes) -> str | None:
    """The encoding that an XML declaration names, unless it is one of Unicode's."""
    found = re.match(rb"""\s*<\?xml[^>]*encoding=["']((?!(?i:utf))[\w-]+)""", content[:200])
    return found[1].decode() if found else None
