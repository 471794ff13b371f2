"""Read text that holds only rows of numbers."""

import numpy as np

from kithnet.arrays import Floats, Ints
from kithnet.errors import InputError
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.scanning import Dialect
from kithnet.io.wording import quoted


def read_numbers(text: bytes) -> tuple[Floats, Ints, Ints]:
    """All numbers in order; and for each line with any, how many it has and which line it is."""
    words, codes, widths, lines = Grid(text, Dialect(" ")).read_cells()
    values = np.fromiter(map(_number, words), float, len(words))
    if not np.isfinite(values).all():
        cell = np.argmin(np.isfinite(values)[codes])
        line = lines[np.searchsorted(np.cumsum(widths), cell, side="right")]
        raise InputError(f"line {line} has {quoted(words[codes[cell]])} for a number")
    return values[codes], widths, lines


def are_counts(values: Floats) -> bool:
    return bool(((values >= 0) & (values == np.floor(values))).all())


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        return np.nan
