"""How a table that kithnet writes keeps every label exactly, whatever reading would tidy away.

Where some label needs it, every cell is quoted under the bare header `source,target`. Other
programs quote either the header too or only some cells, so that marks the labels as exact.
"""

from __future__ import annotations

import re
from typing import IO, TYPE_CHECKING

from kithnet.io.tabular.cells import NO_VALUE, is_quoted, unquote
from kithnet.io.tabular.strays import SUSPECT

if TYPE_CHECKING:
    import polars as pl

# `@ada` and `+45 12` stay as they are: without brackets or operators they compute nothing.
FORMULA = r"^'*[ \t\r\n]*(?:=|[-+@][0-9A-Za-z_ .-]*[!-,/:-@\[-^`{-~])"
PARQUET_MARK = "kithnet"  # the key of Parquet metadata that does the same

_HEADER = re.compile(rb"source[,\t]target\r?\n")
_PLAIN = r"^[\p{L}\p{N}_][\p{L}\p{N}_.'-]*(?:@[a-z0-9.-]+|(?: [\p{L}\p{N}_.'-]+)*)$"
_RESPELLED = "|".join(  # addresses, a header, numbers, missing values and strays
    (r"\p{Lu}.*@|[^ -~].*@|^source$|^\d+(?:\.0+|(?: \w+)*)$", f"^(?:{NO_VALUE.pattern})$", SUSPECT)
)


def are_plain(labels: pl.Series) -> bool:
    """Whether these labels are sure to read back as they are without quotes."""
    if labels.head(1).str.contains("^[0-9]+$").all():
        return labels.str.contains("^[0-9]+$").all()
    if labels.str.contains(_RESPELLED).any() or not labels.str.contains(_PLAIN).all():
        return False
    accented = labels.filter(labels.str.len_bytes() > labels.str.len_chars())
    return (accented.str.normalize("NFC") == accented).all()


def write_exact(frame: pl.DataFrame, file: IO[bytes], separator: str = ",") -> None:
    """Write columns of labels, with an apostrophe before what a spreadsheet would compute."""
    import polars as pl

    defused = frame.select(pl.all().str.replace(FORMULA, "'$0"))
    defused.write_csv(file, separator=separator, include_header=False, quote_style="always")


def exact_labels(text: bytes, cells: list[str]) -> list[str] | None:
    """The labels in the distinct cells, if the table marks them as exact."""
    if not (_HEADER.match(text) and all(map(is_quoted, cells))):
        return None
    labels = [unquote(cell) for cell in cells]
    labels = [
        label[1:] if label[:1] == "'" and re.match(FORMULA, label) else label for label in labels
    ]
    return labels if len(set(labels)) == len(labels) else None
