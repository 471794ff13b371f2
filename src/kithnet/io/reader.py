"""Read a network from a file."""

import gzip
from pathlib import Path

import numpy as np

from kithnet.errors import InputError
from kithnet.io.safe import PathLike
from kithnet.network import Network, Origin


def read(
    data: PathLike,
    /,
    *,
    mutual: bool = False,
    min_messages: int = 1,
    where: str | None = None,
    largest_component: bool = False,
    source: str | int | None = None,
    target: str | int | None = None,
    header: bool | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Network:
    """Read an edge table, a message log or a METIS file."""
    path = Path(data)
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    text = (gzip.decompress(raw) if path.suffix == ".gz" else raw).decode()
    rows = [line.replace(",", " ").split() for line in text.splitlines() if line[:1] not in "#%"]
    if path.suffix == ".graph":
        pairs = [(str(u), v) for u, row in enumerate(rows[1:], 1) for v in row]
    else:
        names = [] if rows[0][0].isdigit() else rows.pop(0)
        if where:
            import polars as pl

            frame = pl.read_csv(path).with_row_index("_row").filter(pl.sql_expr(where))
            rows = [rows[row] for row in frame["_row"]]
        a, b = (names.index("sender"), names.index("recipient")) if "sender" in names else (0, 1)
        pairs = [(row[a], row[b]) for row in rows]
    if mutual:
        pairs = [(u, v) for u, v in set(pairs) & {(v, u) for u, v in pairs} if u != v]
    labels = sorted({name for pair in pairs for name in pair}, key=lambda name: (len(name), name))
    number = {name: index for index, name in enumerate(labels)}
    edges = np.array([(number[u], number[v]) for u, v in pairs])
    origin = Origin(path.name, notes=(f"{len(pairs):,} rows",))
    network = Network.from_edges(edges, labels=labels, origin=origin)
    return network.largest_component() if largest_component else network
