"""Keep the rows that match a SQL condition.

Every cell is text until the condition says otherwise: a column is read as whatever it is
compared with, so that `10` is never less than `9`, nor `2/1/2024` later than `1/1/2025`.
"""

import re
from contextlib import suppress

import numpy as np
import polars as pl

from kithnet.arrays import Flags, Ints
from kithnet.errors import InputError, ParameterError
from kithnet.io.options import TableOptions
from kithnet.io.tabular.cells import kind_of, tidy
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.spellings import one_person
from kithnet.io.tabular.sql import COMPARISONS, ORDERS, Token, tokenize
from kithnet.io.tabular.values import UnreadableError, as_dates, as_numbers
from kithnet.io.wording import first_line, quoted
from kithnet.wording import count

_BETWEEN = COMPARISONS | {"not", "(", "-", "+", "date", "timestamp"}  # a column and its value
_TEXT_FUNCTIONS = {
    *("strptime", "replace", "substr", "substring", "left", "right", "length", "lower", "upper"),
    *("starts_with", "ends_with", "regexp_like"),
}


def matching(
    grid: Grid,
    options: TableOptions,
    ends: list[int],
    labels: list[str],
    rows: Ints,
    pairs: Ints,
    notes: list[str],
) -> Flags:
    """Which pairs come from rows that match. The ends are compared as the people they name."""
    names = list(grid.names) or [f"column_{column + 1}" for column in range(grid.width)]
    sql, kinds = _translate(tokenize(options.where or "", names), names, ends, options.day_first)
    others = [column for column in kinds if column not in ends]
    body = grid.read(*([column] for column in others))
    frame = {"row": pl.Series(rows)}
    for column in kinds.keys() & ends:
        people = pairs[:, int(column != ends[0])]
        frame[f"c{column}"] = pl.Series(labels, dtype=pl.String).gather(people)
    for column, (values, codes) in zip(others, body.groups, strict=True):
        used = np.zeros(len(values), np.bool_)
        used[found := codes[rows, 0]] = True
        texts = [tidy(v) or None if u else None for v, u in zip(values, used.tolist(), strict=True)]
        try:
            typed = _typed(pl.Series(texts, dtype=pl.String), kinds[column], options.day_first)
        except UnreadableError as error:
            line = body.lines[rows[np.argmax(found == error.position)]]
            name, value = quoted(names[column]), quoted(texts[error.position] or "")
            raise InputError(
                f"--where reads column {name}, and line {line} has {value}, {error}"
            ) from None
        frame[f"c{column}"] = typed.gather(found)

    try:
        result = pl.DataFrame(frame).with_columns(row=pl.sql_expr(sql))["row"]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        cause = re.sub(r"\bc(\d+)\b", lambda m: "".join(names[int(m[1]) :][:1]), first_line(error))
        raise ParameterError(f"--where {quoted(options.where or '')} fails: {cause}") from error
    if result.dtype != pl.Boolean:
        raise ParameterError(f"--where {quoted(options.where or '')} is a value, not a condition")
    keep = result.fill_null(False).to_numpy()
    if not (pairs[keep, 0] != pairs[keep, 1]).any():
        raise InputError(f"--where leaves no edge: it matches {count(keep.sum(), 'row')}")
    note = f"left out {count(len(keep) - keep.sum(), 'row')} by --where"
    notes.append(note + f", {result.null_count():,} for lack of a value" * result.has_nulls())
    return keep


def _translate(
    tokens: list[Token], names: list[str], ends: list[int], day_first: bool | None
) -> tuple[str, dict[int, str | None]]:
    """The condition as Polars takes it, and what each column in it must be read as."""
    sql = [token.text for token in tokens]
    kinds: dict[int, str | None] = {}
    for position, (_, _, column) in enumerate(tokens):
        if column is None:
            continue
        sql[position] = f"c{column}"
        as_text = position > 1 and tokens[position - 2].word in _TEXT_FUNCTIONS
        kinds.setdefault(column, "text" if as_text else None)
        operators, values = _compared_with(tokens, position)
        for at in values:
            if column in ends:
                sql[at] = _person(tokens[at], operators, names[column])
                continue
            kind, sql[at] = _value(tokens[at], operators, day_first)
            if kind in ("date", "time") and tokens[at - 1].word in ("date", "timestamp"):
                sql[at - 1] = ""
            if kinds[column] not in (None, kind):
                raise ParameterError(
                    f"--where compares {quoted(names[column])} as {kinds[column]} and as {kind}"
                )
            kinds[column] = kind
    return " ".join(sql), kinds


def _person(token: Token, operators: set[str], column: str) -> str:
    """A value that an end is compared with, spelled as a label would be."""
    if token.kind != "text" and operators & ORDERS:
        raise ParameterError(f"--where: the ends are text; to order them, CAST({column} AS BIGINT)")
    return f"'{one_person(token.text[1:-1] if token.kind == 'text' else token.text)}'"


def _value(token: Token, operators: set[str], day_first: bool | None) -> tuple[str, str]:
    """The kind of a value that a column is compared with, and its SQL."""
    if token.kind != "text":
        return "number", {"true": "1", "false": "0"}.get(token.word, token.text)
    text, ordered = token.text[1:-1], bool(operators & ORDERS)
    if ordered and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return "number", text
    text += "-01" * (ordered and re.fullmatch(r"\d{4}-\d\d", text) is not None)
    if operators & {"like", "ilike"} or not _is_date(text):
        return "text", token.text
    try:
        moment = as_dates(pl.Series([text]), day_first)[0]
    except UnreadableError as error:
        raise ParameterError(f"--where has {quoted(text)}, {error}") from None
    if re.match(r"\d\d?:", text):
        return "time", f"TIME '{moment:%H:%M:%S.%f}'"
    return "date", f"TIMESTAMP '{moment:%Y-%m-%d %H:%M:%S.%f}'"


def _is_date(text: str) -> bool:
    return kind_of(text) == "date"


def _compared_with(tokens: list[Token], position: int) -> tuple[set[str], list[int]]:
    """The operators next to a column, and the positions of the values on their other side."""

    def is_value(at: int) -> bool:
        return 0 <= at < len(tokens) and (
            tokens[at].kind in ("text", "number") or tokens[at].word in ("true", "false")
        )

    if position > 1 and tokens[position - 1].word in COMPARISONS and is_value(position - 2):
        return {tokens[position - 1].word}, [position - 2]
    operators: set[str] = set()
    values: list[int] = []
    for at in range(position + 1, len(tokens)):
        word = tokens[at].word
        goes_on = (word == "," and "in" in operators) or (word == "and" and "between" in operators)
        if is_value(at) and operators & COMPARISONS:
            values.append(at)
        elif word in _BETWEEN or (goes_on and (word == "," or len(values) == 1)):
            operators.add(word)
        else:
            break
    return operators, [] if "is" in operators else values


def _typed(texts: pl.Series, kind: str | None, day_first: bool | None) -> pl.Series:
    """The column as `kind`; with none asked for, as the kind that all its values are."""
    if kind is None:
        if texts.drop_nulls().str.to_lowercase().is_in(["true", "false"]).all():
            return as_numbers(texts).cast(pl.Boolean)
        if _is_date(texts.drop_nulls()[0]):
            return as_dates(texts, day_first)
        with suppress(UnreadableError):
            return as_numbers(texts)
    if kind == "date":
        return as_dates(texts, day_first)
    if kind == "time":  # the day is dropped, so its order need not be asked for
        with suppress(UnreadableError):
            return as_dates(texts, True).dt.time()
        return as_dates(texts, False).dt.time()
    return as_numbers(texts) if kind == "number" else texts
