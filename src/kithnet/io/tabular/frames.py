"""Turn workbooks, Parquet files and data frames into text, so that one reader serves them all."""

import csv
import io
import re
import zipfile
from typing import Any

import polars as pl

from kithnet.errors import InputError, ParameterError
from kithnet.io.tabular.dialects import TITLE_ROWS
from kithnet.io.tabular.exact import PARQUET_MARK, write_exact
from kithnet.io.tabular.names import usual_pairs
from kithnet.io.wording import first_line, listed

MAX_SHEET_CELLS = 100_000_000


def frame_text(frame: Any) -> bytes:
    """A Polars or pandas frame as CSV with a header."""
    if isinstance(frame, pl.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, pl.DataFrame):  # pandas, which Polars converts only with PyArrow
        labelled = any(frame.index.names) or (
            frame.index.equals(frame.columns) and frame.index.tolist() != [*range(len(frame))]
        )
        return str(frame.to_csv(index=labelled, quoting=csv.QUOTE_NONNUMERIC)).encode()
    return _csv(frame.select(_flat(column) for column in frame), header=True)


def parquet_text(content: bytes) -> bytes:
    try:
        frame = pl.read_parquet(io.BytesIO(content))
        exact = PARQUET_MARK in pl.read_parquet_metadata(io.BytesIO(content))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(
            f"the Parquet file is cut short or damaged: {first_line(error)}"
        ) from error
    if exact and frame.schema == {"source": pl.String, "target": pl.String}:
        write_exact(frame, text := io.BytesIO())
        return b"source,target\n" + text.getvalue()
    return frame_text(frame)


def workbook_text(content: bytes, sheet: str | int | None) -> tuple[bytes, str]:
    """One sheet as CSV, with the lines numbered as its rows are; and a note that says which."""
    import fastexcel

    _check_extent(content)
    try:
        book = fastexcel.read_excel(content)
        names = book.sheet_names
        frames = {
            position: book.load_sheet(position, header_row=None, skip_rows=0, dtypes="string")
            for position in _asked_sheets(names, sheet)
        }
        filled = {position: found.to_polars() for position, found in frames.items() if found.width}
    except (fastexcel.FastExcelError, pl.exceptions.PanicException) as error:
        raise InputError(f"the workbook cannot be opened: {first_line(error)}") from error
    chosen = [position for position, frame in filled.items() if _has_usual_header(frame)]
    chosen = chosen or [position for position, frame in filled.items() if frame.width > 1]
    if not chosen:
        raise InputError("the workbook has no edges")
    if len(chosen) > 1:
        found = listed(names[position] for position in chosen)
        raise InputError(f"several sheets could hold the edges ({found}); give --sheet")
    return _csv(
        filled[chosen[0]], header=False
    ), f"sheet {chosen[0] + 1} of {len(names)} in a workbook"


def _check_extent(content: bytes) -> None:
    """One value in a sheet's far corner would make its reader allocate every cell up to it."""
    if not content.startswith(b"PK") or not zipfile.is_zipfile(io.BytesIO(content)):
        return
    archive = zipfile.ZipFile(io.BytesIO(content))
    for sheet in (archive.read(name) for name in archive.namelist() if "worksheets/" in name):
        if not re.search(rb' r="(?:[A-Z]{2}|[A-Z]\d{8})', sheet):
            continue
        rows, letters = 0, b""
        for cell in re.finditer(
            rb'c [^>]{0,99}?r="([A-Z]{1,9})(\d{1,18})"[^>]{0,99}(?<!/)>', sheet
        ):
            rows, letters = max(rows, int(cell[2])), max(letters, cell[1].rjust(9, b"@"))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        if rows * columns > MAX_SHEET_CELLS:
            raise InputError(
                f"a sheet spans {rows:,} rows by {columns:,} columns, "
                f"and the limit is {MAX_SHEET_CELLS:,} cells"
            )


def _asked_sheets(names: list[str], sheet: str | int | None) -> list[int]:
    if sheet is None:
        return list(range(len(names)))
    wanted = str(sheet).casefold()
    found = [position for position, name in enumerate(names) if name.casefold() == wanted]
    found = found or [position for position in range(len(names)) if str(position + 1) == wanted]
    if not found:
        raise ParameterError(f"--sheet {sheet!r} is not a sheet: they are {listed(names)}")
    return found[:1]


def _has_usual_header(frame: pl.DataFrame) -> bool:
    return any(usual_pairs([cell or "" for cell in row]) for row in frame.head(TITLE_ROWS).rows())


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


def _csv(frame: pl.DataFrame, header: bool) -> bytes:
    text = io.BytesIO()
    frame.write_csv(text, include_header=header, quote_style="non_numeric")
    return text.getvalue()
