"""Find the columns that hold the two ends of each edge."""

import re
from collections.abc import Iterable
from itertools import combinations, pairwise

from kithnet.errors import InputError, ParameterError
from kithnet.io.options import Columns, TableOptions
from kithnet.io.tabular.cells import tidy, usual_kind
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.names import is_attribute, names_role, usual_pairs, words
from kithnet.io.wording import listed

_EPOCH = re.compile(r"(?:[6-9]\d{8}|[12]\d{9})(?:\d{3}){0,3}(?:\.\d+)?")  # 1989 to 2065, s to ns
_POINT_ZERO = re.compile(r"\.0+(?:[eE]\+00)?$")
_FRACTION = re.compile(r"-?\d*[.,]\d*[1-9]\d*")


def find_endpoints(grid: Grid, options: TableOptions) -> list[int]:
    """The source's column, then the target's column or columns."""
    sources = _chosen(grid, options.source, "--source")
    targets = _chosen(grid, options.target, "--target")
    if len(sources) > 1:
        raise ParameterError("--source takes one column")
    if not (sources and targets):
        source, target = _inferred(grid, sources + targets)
        if source in targets or target in sources:
            source, target = target, source
        sources, targets = sources or [source], targets or [target]
    if sources[0] in targets:
        raise ParameterError(f"--source and --target both name column {sources[0] + 1}")
    return sources + targets


def asked_names(options: TableOptions) -> list[str]:
    """The columns that the options call by name rather than by position."""
    parts = [*_parts(options.source), *_parts(options.target)]
    return [part for part in parts if not re.fullmatch(r"-?\d+", part)]


def _parts(columns: Columns | None) -> list[str]:
    if columns is None:
        return []
    parts = columns if isinstance(columns, list | tuple) else str(columns).split(",")
    return [str(part).strip() for part in parts]


def _chosen(grid: Grid, columns: Columns | None, option: str) -> list[int]:
    """The columns that an option names: exactly, or else in any case, or by position."""
    width = max(len(grid.names), *(len(row.cells) for row in grid.head))
    found = []
    for part in [str(columns)] if columns in grid.names else _parts(columns):
        if re.fullmatch(r"-?\d{1,9}", part):
            if not 1 <= int(part) <= width:
                raise ParameterError(f"{option} {part} is not a column: they are 1 to {width}")
            matches = [int(part) - 1]
        else:
            matches = [c for c, name in enumerate(grid.names) if name == part]
            matches = matches or [c for c, n in enumerate(grid.names) if words(n) == words(part)]
        if len(matches) != 1:
            problem = "names several columns; give a position" if matches else "is not a column"
            raise ParameterError(f"{option} {part!r} {problem}: {_describe(grid)}")
        found += matches
    return list(dict.fromkeys(found))


def _inferred(grid: Grid, given: list[int]) -> tuple[int, int]:
    dated = {c for pair in usual_pairs(grid.names) for c in pair if _kind(grid, c) == "date"}
    pairs = usual_pairs(["" if c in dated else name for c, name in enumerate(grid.names)])
    pairs = [pair for pair in pairs if not given or set(given) & set(pair)]
    if len(pairs) == 1 and not _are_choices(grid, *pairs[0]):
        return pairs[0]
    if pairs:
        raise _unclear(grid, "several columns could be the ends of an edge")

    columns = [c for c in range(max(grid.width, len(grid.names))) if not _is_filler(grid, c)]
    if len(columns) < 2:
        raise _unclear(grid, "only one column holds names")
    first, second, *others = columns
    if given and (others or not {first, second} & set(given)):
        raise _unclear(grid, "one end of the edges is not clear")
    if cause := _doubt(grid, first, second, others[:20]):
        raise _unclear(grid, cause)
    names = [*grid.names, *[""] * (second + 1)]
    backwards = names_role(names[first], 1) or names_role(names[second], 0)
    return (second, first) if backwards else (first, second)


def _are_choices(grid: Grid, first: int, second: int) -> bool:
    """Whether `friend 1` and `friend 2` may be two of those whom a survey's respondent named."""
    if not words(grid.names[second]).endswith("2"):
        return False
    if words(grid.names[second])[:-1] + "3" in map(words, grid.names):
        return True
    chosen = {*grid.sample(first), *grid.sample(second)}
    earlier = [c for c in range(min(first, second)) if _kind(grid, c) in ("text", "address")]
    return any(chosen.intersection(grid.sample(column)) for column in earlier)


def _is_filler(grid: Grid, column: int) -> bool:
    """An empty column, one of arrows, or the unnamed index that pandas and R write."""
    if all(re.fullmatch(r"<?[-=]+>?", cell) for cell in grid.sample(column)):
        return True
    unnamed = column < len(grid.names) - 2 and re.fullmatch(r"|Unnamed: \d+", grid.names[column])
    return bool(unnamed) and len(set(grid.sample(column))) == len(grid.head)


def _kind(grid: Grid, column: int) -> str:
    """The usual kind of a column, with fractions and times told from other numbers."""
    values = grid.sample(column)
    kind = usual_kind(values)
    if kind == "number" and all(map(_EPOCH.fullmatch, values)):
        return "time"
    if kind == "number" and any(map(_FRACTION.fullmatch, values)):
        return "fraction"
    return kind


def _doubt(grid: Grid, first: int, second: int, others: list[int]) -> str | None:
    """Why the first two columns may not be the ends, if there is a reason."""
    kinds = {column: _kind(grid, column) for column in (first, second, *others)}
    names = dict(enumerate(grid.names))
    linked = overlap(grid.sample(first), grid.sample(second))
    for column, partner in ((first, second), (second, first)):
        kind = kinds[column]
        if kind in ("date", "time", "fraction") and not linked and kind != kinds[partner]:
            return f"column {column + 1} holds {kind}s, not names"
        if kind == "date" or (is_attribute(names.get(column, "")) and not linked):
            return f"column {column + 1} does not seem to hold names"
    rivals = [
        column
        for column in others
        if kinds[column] in (kinds[first], kinds[second])
        and not is_attribute(names.get(column, ""))
    ]
    if len({kinds[first], kinds[second]} - {"empty"}) > 1 and not linked and (rivals or grid.names):
        return "the first two columns hold different kinds of value"
    if not rivals:
        return None
    if kinds[second] == "text" and len(set(grid.sample(second))) == 1 < len(grid.head):
        return f"column {second + 1} holds one word throughout"
    if grid.names:
        ends = {*grid.sample(first), *grid.sample(second)}
        if not linked or any(ends.intersection(grid.sample(column)) for column in rivals):
            return "more than two columns could be the ends of an edge"
        return None
    return _unnamed_doubt(grid, [first, second, *rivals])


def _unnamed_doubt(grid: Grid, columns: list[int]) -> str | None:
    """With no names to go by: why other columns could be the ends rather than the first two."""
    first, second, third = (steps(grid.sample(column)) for column in columns[:3])
    if first == {0} and len(set(grid.sample(columns[1]))) == len(grid.head) > 4:
        return None  # one person's ties
    # Row numbers and times rise, and overlap small ids by chance: they need less to raise doubt.
    counts_rows = len(grid.head) > 4 and first == {1} and (second != {1} or third == {1})
    if counts_rows and _linked_better(grid, columns, 0):
        return f"column {columns[0] + 1} seems to count the rows"
    rises = len(grid.head) >= 30 and min(first, default=-1) >= 0
    if _linked_better(grid, columns, 1 if rises else 3):
        return "two other columns share more values than the first two"
    return None


def steps(values: list[str]) -> set[int]:
    """The differences between successive values, if all are whole numbers."""
    are_whole = all(re.fullmatch("[0-9]{1,18}", value) for value in values)
    return {int(b) - int(a) for a, b in pairwise(values)} if are_whole else set()


def _linked_better(grid: Grid, columns: list[int], factor: float) -> bool:
    """Whether two columns share far more values than the first two: at the top, and then in all."""

    def better(values: list[set[str]], least: float) -> bool:
        usual, *others = (overlap(*pair) for pair in combinations(values, 2))
        return max(others) >= least and max(others) > factor * usual

    enough_rows = len(grid.head) >= (2 if _kind(grid, columns[0]) == "text" else 3)
    if not (enough_rows and better([set(grid.sample(column)) for column in columns], 0.05)):
        return False
    groups = grid.read(*([column] for column in columns)).groups
    return better([set(map(tidy, group.values)) - {""} for group in groups], 0.25)


def overlap(one: Iterable[str], other: Iterable[str]) -> float:
    """The share of two columns' distinct values that are in both."""
    first, second = ({_POINT_ZERO.sub("", value) for value in values} for values in (one, other))
    return len(first & second) / max(len(first | second), 1)


def _unclear(grid: Grid, cause: str) -> InputError:
    return InputError(f"{cause}; give --source and --target: {_describe(grid)}")


def _describe(grid: Grid) -> str:
    if grid.names:
        return f"the columns are {listed(grid.names)}"
    return f"the columns count from 1, and the first row is {listed(grid.head[0].cells)}"
