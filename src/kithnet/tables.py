"""Tables of text, laid out once for terminals and once for notebooks and reports."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from numbers import Integral

UNDEFINED = "undefined"
MATCH, MISS = "ok", "MISS"  # cells that pages colour
_MARGIN = re.compile(r"(?<=[\d%] )[±(].*")  # what follows a number: its spread or interval


@dataclass(frozen=True, kw_only=True, repr=False)
class Table:
    """Rows of text under a header. Print it, or let a notebook show it."""

    title: str = ""
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    """A cell for each column, or a single cell that heads the rows below it."""
    align: str = "<"
    """A `<` (left) or `>` (right) a column; columns beyond its end are right-aligned."""
    footnotes: Sequence[str] = ()

    def __str__(self) -> str:
        """Nothing is wrapped or cut, so that a narrow terminal or a pipe loses no digit."""
        from rich.cells import cell_len

        header, *rows = ([printable(cell) for cell in row] for row in (self.header, *self.rows))
        columns = zip(header, *(row for row in rows if not self._is_heading(row)), strict=True)
        widths = [max(map(cell_len, column)) for column in columns]

        def line(row: Sequence[str]) -> str:
            if self._is_heading(row):
                return f"\n{row[0]}"
            cells = zip(row, self._sides, widths, strict=True)
            return "  ".join(
                f"{cell:{side}{width + len(cell) - cell_len(cell)}}" for cell, side, width in cells
            ).rstrip()

        rule = ["-" * (width if name else 0) for name, width in zip(header, widths, strict=True)]
        blocks = (
            printable(self.title),
            "\n".join(map(line, (header, rule, *rows))),
            "\n".join(map(printable, self.footnotes)),
        )
        return "\n\n".join(filter(None, blocks))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        def line(row: Sequence[str], tag: str) -> str:
            if self._is_heading(row):
                return f"<tr>{_cell('th', row[0], '<', span=len(self.header))}</tr>"
            cells = (_cell(tag, *cell) for cell in zip(row, self._sides, strict=True))
            return f"<tr>{''.join(cells)}</tr>"

        caption = f"<caption>{_html(self.title)}</caption>" if self.title else ""
        body = "\n".join(line(row, "td") for row in self.rows)
        notes = "".join(f"\n<p>{_html(note)}</p>" for note in self.footnotes)
        head = line(self.header, "th")
        return f"<table>{caption}\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody></table>{notes}"

    @property
    def _sides(self) -> str:
        return self.align.ljust(len(self.header), ">")

    def _is_heading(self, row: Sequence[str]) -> bool:
        return len(row) == 1 < len(self.header)


class Tabular(ABC):
    """A result that shows as its table, in a terminal and in a notebook."""

    @abstractmethod
    def table(self) -> Table: ...

    def __repr__(self) -> str:
        return str(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def format_number(value: float | None, digits: int = 4) -> str:
    """A count in full, any other number to `digits` significant digits, None as `undefined`."""
    if isinstance(value, Integral):
        return f"{value:,}"
    if value is None or math.isnan(value):
        return UNDEFINED
    if value == 0 or not 1e-5 <= abs(value) < 1e15:
        return f"{value + 0.0:.{digits}g}"
    return f"{value:,.{_decimals(value, digits)}f}"


def format_estimate(value: float | None, spread: float | None, digits: int = 4) -> str:
    """`3.692 ± 0.040`, both to the same place; the value alone where there is no spread."""
    if value is None or not spread or not math.isfinite(value + spread):
        return format_number(value, digits)
    decimals = _decimals(max(abs(value), spread), digits)
    return f"{value:z,.{decimals}f} ± {spread:,.{decimals}f}"


def _decimals(value: float, digits: int) -> int:
    exponent = int(f"{value:.{digits - 1}e}".partition("e")[2])  # after rounding: 0.99999 is 1
    return max(0, digits - 1 - exponent)


def _cell(tag: str, text: str, side: str, span: int = 1) -> str:
    columns = f' colspan="{span}"' if span > 1 else ""
    kind = text.lower() if text in (MATCH, MISS) else "starred" * text.endswith(" *")
    mark = f' class="{kind}"' if kind else ""
    align = "left" if side == "<" else "right"
    content = _MARGIN.sub(r"<small>\g<0></small>", _html(text))
    return f'<{tag}{columns}{mark} style="text-align: {align}">{content}</{tag}>'


def _html(text: str) -> str:
    return escape(printable(text))
