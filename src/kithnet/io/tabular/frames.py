"""Turn data frames and Parquet files into text, so that one reader serves all tables."""

import csv
import io
from typing import Any

import polars as pl

from kithnet.errors import InputError
from kithnet.io.limits import check_size
from kithnet.io.tabular.exact import PARQUET_MARK, write_exact
from kithnet.io.wording import first_line

_CELL_BYTES = 4  # about the least that a cell takes as text, and so in memory


def frame_text(frame: Any) -> bytes:
    """A Polars or pandas frame as CSV with a header."""
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, pl.DataFrame):  # pandas, which Polars converts only with PyArrow
        labelled = any(frame.index.names) or (
            frame.index.equals(frame.columns) and frame.index.tolist() != [*range(len(frame))]
        )
        return str(frame.to_csv(index=labelled, quoting=csv.QUOTE_NONNUMERIC)).encode()
    return csv_text(frame.select(_flat(column) for column in frame), header=True)


def parquet_text(content: bytes) -> bytes:
    try:
        stored = pl.scan_parquet(io.BytesIO(content))
        cells = stored.select(pl.len()).collect().item() * stored.collect_schema().len()
        check_size(cells * _CELL_BYTES, len(content))
        frame = stored.collect()  # a repeated text is held once until it is written out
        check_size(sum(map(_text_bytes, frame)), len(content))
        exact = PARQUET_MARK in pl.read_parquet_metadata(io.BytesIO(content))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(
            f"the Parquet file is cut short or damaged: {first_line(error)}"
        ) from error
    if exact and frame.schema == {"source": pl.String, "target": pl.String}:
        write_exact(frame, text := io.BytesIO())
        return b"source,target\n" + text.getvalue()
    return frame_text(frame)


def csv_text(frame: pl.DataFrame, header: bool) -> bytes:
    text = io.BytesIO()
    frame.write_csv(text, include_header=header, quote_style="non_numeric")
    return text.getvalue()


def _text_bytes(column: pl.Series) -> int:
    if column.dtype in (pl.Categorical, pl.Enum):
        return int(column.cat.len_bytes().cast(pl.Int64).sum())
    return int(column.str.len_bytes().cast(pl.Int64).sum()) if column.dtype == pl.String else 0


def _flat(column: pl.Series) -> pl.Series:
    """The column in a type that CSV can hold. A list is spelled as in JSON."""
    kind = column.dtype
    if isinstance(kind, pl.List | pl.Array) and not kind.inner.is_nested():
        items = column.cast(pl.List(pl.String)).list.eval(pl.element().str.replace_all('"', "'"))
        return '["' + items.list.join('", "') + '"]'
    if kind.is_float():
        return column.fill_nan(None)
    if kind == pl.Duration:
        return column.dt.total_seconds()
    if kind == pl.Object:
        return pl.Series(column.name, [None if value is None else str(value) for value in column])
    if kind == pl.Binary:
        texts = [value and value.decode(errors="backslashreplace") for value in column]
        return pl.Series(column.name, [text or None for text in texts], pl.String)
    return pl.Series(column.name, [None] * len(column), pl.String) if kind.is_nested() else column
