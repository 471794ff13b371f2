"""Write tables of results."""

from __future__ import annotations

from typing import IO, TYPE_CHECKING

from kithnet.errors import OutputError
from kithnet.io.safe import PathLike, ending, is_stream, whole_stream
from kithnet.io.wording import first_line

if TYPE_CHECKING:
    import polars as pl

ENDINGS = (".csv", ".tsv", ".parquet", ".json")

_FORMULA = r"^(?:[\t\r]|\s*[-+=@])"
_NUMBER = r"^-\d+(?:\.\d+)?$"


def check_table_name(path: PathLike) -> str:
    """The ending that tells the table's format. Standard output and pipes get CSV."""
    if ending(path) in ENDINGS:
        return ending(path)
    if is_stream(path):
        return ".csv"
    raise OutputError(f"cannot tell the format of {path}: end its name with {', '.join(ENDINGS)}")


def write_table(frame: pl.DataFrame, path: PathLike) -> None:
    """Write a Polars frame as CSV, TSV, Parquet or JSON, as the name ends.

    In CSV and TSV, text that a spreadsheet would take for a formula gets an apostrophe before it.
    """
    kind = check_table_name(path)
    with whole_stream(path) as file:
        if kind == ".parquet":
            write_parquet(frame, file)
        elif kind == ".json":
            file.write(frame.write_json().encode())
        else:
            _as_text(frame).write_csv(file, separator="\t" if kind == ".tsv" else ",")


def write_parquet(
    frame: pl.DataFrame, file: IO[bytes], metadata: dict[str, str] | None = None
) -> None:
    import polars as pl

    try:
        frame.write_parquet(file, metadata=metadata)
    except pl.exceptions.ComputeError as error:  # how Polars tells of a full disk
        raise OSError(first_line(error)) from error


def _as_text(frame: pl.DataFrame) -> pl.DataFrame:
    import polars as pl

    def defused(texts: pl.Series) -> pl.Series:
        risky = texts.str.contains(_FORMULA) & ~texts.str.contains(_NUMBER)
        return ("'" + texts).zip_with(risky.fill_null(False), texts).alias(texts.name)

    textual = pl.String, pl.Categorical, pl.Enum
    safe = pl.DataFrame([defused(c.cast(pl.String)) if c.dtype in textual else c for c in frame])
    safe.columns = defused(pl.Series(frame.columns, dtype=pl.String)).to_list()
    return safe
