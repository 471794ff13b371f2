"""Find the sheet of edges in a workbook, and turn it into text."""

import io
import re
import zipfile

import fastexcel
import polars as pl

from kithnet.errors import InputError, ParameterError
from kithnet.io.limits import check_size
from kithnet.io.tabular.dialects import TITLE_ROWS
from kithnet.io.tabular.frames import csv_text
from kithnet.io.tabular.names import usual_pairs
from kithnet.io.wording import first_line, listed

MAX_SHEET_CELLS = 100_000_000

_LONG_NUMBER = re.compile(rb"<v>(\d{16,30}|\d(?:\.\d+)?[eE]\+(?:1[5-9]|2\d))<")


def workbook_text(content: bytes, sheet: str | int | None) -> tuple[bytes, str]:
    """One sheet as CSV, with the lines numbered as its rows are; and a note that says which."""
    rounded = _inspect(content) if zipfile.is_zipfile(io.BytesIO(content)) else set()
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
    description = f"sheet {chosen[0] + 1} of {len(names)} in a workbook"
    frame = filled[chosen[0]]
    if rounded:  # in this spelling they are refused as ids, and still serve as numbers
        frame = frame.select(pl.all().replace({f"{n:.0f}": f"{n:.14e}" for n in rounded}))
    return csv_text(frame, header=False), description


def _inspect(content: bytes) -> set[float]:
    """Bound what fastexcel will allocate, and find the numbers too long for Excel's 15 digits.

    fastexcel copies a shared text into each cell that has it, and spells numbers as it does text.
    """
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = archive.namelist()
    shared = b"".join(archive.read(name) for name in parts if "sharedstrings" in name.lower())
    lengths = {b"%d" % i: len(text) for i, text in enumerate(re.split(rb"</\w*:?si>", shared))}
    size, rounded = 0, set()
    for sheet in (archive.read(name) for name in parts if "worksheets/" in name):
        _check_extent(sheet)
        used = re.findall(rb't="s"[^<>]{0,99}>\s{0,99}<\w{0,9}:?v>(\d+)', sheet)
        size += sum(lengths.get(index, 0) for index in used)
        rounded |= set(map(float, _LONG_NUMBER.findall(sheet)))
    check_size(size, len(content))
    return rounded


def _check_extent(sheet: bytes) -> None:
    """One value in a sheet's far corner would make its reader allocate every cell up to it."""
    if not re.search(rb' r="(?:[A-Z]{2}|[A-Z]\d{8})', sheet):
        return
    rows, letters = 0, b""
    for cell in re.finditer(rb'c [^>]{0,99}?r="([A-Z]{1,9})(\d{1,18})"[^>]{0,99}(?<!/)>', sheet):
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
