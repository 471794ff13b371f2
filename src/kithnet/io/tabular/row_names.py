"""Rows with one cell more than the header: a row number in front, or a weight at the end."""

import re

from kithnet.errors import InputError
from kithnet.io.options import TableOptions
from kithnet.io.tabular.cells import usual_kind
from kithnet.io.tabular.endpoints import asked_names, overlap, steps
from kithnet.io.tabular.grid import Grid


def has_row_names(grid: Grid, options: TableOptions) -> bool:
    """Whether rows start with a number that has no cell in the header, as R and pandas write."""
    first, second, third = map(grid.sample, range(3))
    if not (grid.names and grid.width == len(grid.names) + 1 and len(set(first)) == len(first)):
        return False
    if re.match(rb'"[^\n]*\n"\d+"', grid.text):
        return True
    if not (gaps := steps(first)):
        return False
    only_ends = len(grid.names) == 2
    if only_ends and not all(cell.isdigit() or cell == "NA" for cell in third):
        return usual_kind(third) == usual_kind(second) != "number"

    as_named, shifted = overlap(first, second), overlap(second, third)
    is_shuffled = min(gaps) < 0 and (len(first) < 20 or grid.dialect.separator == ",")
    if len(first) < 3 or is_shuffled or (only_ends and as_named >= max(2 * shifted, 0.5)):
        return False
    if gaps == {1} and first[0] in ("0", "1") and (not only_ends or shifted > as_named):
        return True
    if options.source is None or options.target is None or asked_names(options):
        raise InputError(
            "the rows have one more cell than the header, and the first may be a row number; "
            "give --source and --target by position"
        )
    return False
