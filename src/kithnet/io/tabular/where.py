"""Keep the rows that match a SQL condition.

Every cell is text until the condition says otherwise: a column is read as whatever it is
compared with, so that `10` is never less than `9`, nor `2/1/2024` later than `1/1/2025`.
"""

import re
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import polars as pl

from kithnet.arrays import Flags, Ints
from kithnet.errors import InputError, ParameterError
from kithnet.io.options import TableOptions
from kithnet.io.tabular.cells import kind_of, tidy
from kithnet.io.tabular.grid import Grid
from kithnet.io.tabular.names import words
from kithnet.io.tabular.people import one_person
from kithnet.io.tabular.values import UnreadableError, as_dates, as_numbers
from kithnet.io.wording import count, first_line, listed, quoted

_MAX_TOKENS = 20_000
_TOKEN = re.compile(
    r"""(?P<text>'(?:[^']|'')*')|(?P<name>"(?:[^"]|"")*"|`[^`]*`)"""
    r"|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<word>\w+)"
    r"|(?P<sign><=>|[<>!=]=|<>|!?~~?\*?|::|\|\||[-+*/%<>=(),])|(?P<other>\S)"
)
_ORDERS = {"<", "<=", ">", ">=", "between"}
_COMPARISONS = _ORDERS | {"=", "==", "!=", "<>", "<=>", "in", "is", "like", "ilike"}
_BETWEEN = _COMPARISONS | {"not", "(", "-", "+", "date", "timestamp"}  # a column and its value
_QUERIES = {"select", "from", "table", "with", "values"}
_KEYWORDS = _COMPARISONS | {"and", "or", "not", "null", "true", "false", "as"}


class Token(NamedTuple):
    kind: str
    text: str
    column: int | None = None

    @property
    def word(self) -> str:
        return self.text.lower() if self.kind in ("word", "sign") else ""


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
    sql, kinds = _translate(_tokens(options.where or "", names), names, ends, options.day_first)
    others = [column for column in kinds if column not in ends]
    body = grid.read(*([column] for column in others))
    frame = {"row": pl.Series(rows)}
    for column in kinds.keys() & ends:
        frame[f"c{column}"] = pl.Series(labels, dtype=pl.String).gather(
            pairs[:, int(column != ends[0])]
        )
    for column, (values, codes) in zip(others, body.groups, strict=True):
        used = np.zeros(len(values), np.bool_)
        used[found := codes[rows, 0]] = True
        texts = [tidy(v) or None if u else None for v, u in zip(values, used.tolist(), strict=True)]
        try:
            typed = _typed(pl.Series(texts, dtype=pl.String), kinds[column], options.day_first)
        except UnreadableError as error:
            line = body.lines[rows[np.argmax(found == error.position)]]
            name = quoted(names[column])
            raise InputError(f"--where reads column {name}, and line {line} has {error}") from None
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


def _tokens(condition: str, names: list[str]) -> list[Token]:
    """The condition's pieces, with columns found by name in any case."""
    tokens = [Token(str(match.lastgroup), match[0]) for match in _TOKEN.finditer(condition)]
    if not 0 < len(tokens) <= _MAX_TOKENS:
        raise ParameterError(f"--where takes from 1 to {_MAX_TOKENS:,} words, not {len(tokens):,}")
    columns = {words(name): c for c, name in reversed(list(enumerate(names)))}
    edge = Token("sign", "")
    padded = [edge, edge, edge, *tokens, edge]
    for position, token in enumerate(tokens):
        opener, _, before, _, after = padded[position : position + 5]
        if token.kind == "other":
            hint = "; a quote is not closed" * (token.text in "'\"`")
            raise ParameterError(f"--where cannot hold {token.text!r} where it stands{hint}")
        name = token.text[1:-1].replace('""', '"') if token.kind == "name" else token.text
        column = names.index(name) if name in names else columns.get(words(name))
        is_syntax = token.kind == "word" and (
            token.word in _KEYWORDS
            or after.word == "("
            or before.word in ("as", "::")
            or (after.kind == "text" and token.word in ("date", "timestamp", "time", "interval"))
            or (padded[position + 1].word == "extract" and before.word == "(")
        )
        part_of_call = token.word == "from" and (
            opener.word == "extract" or before.word == "distinct"
        )
        if (
            token.kind in ("name", "word")
            and column is not None
            and not (is_syntax or part_of_call)
        ):
            tokens[position] = token._replace(kind="column", column=column)
        elif (token.word in _QUERIES and not part_of_call) or name.lower().startswith("read_"):
            raise ParameterError(f"--where takes a condition, not a query: remove {quoted(name)}")
        elif token.kind == "name" or (
            token.kind == "word"
            and not is_syntax
            and _COMPARISONS & {before.word, after.word}
            and token.word not in ("distinct", "end", "case", "regexp", "rlike")
        ):
            raise ParameterError(
                f"--where names {quoted(name)}, which is not a column: they are {listed(names)}; "
                "text goes in single quotes"
            )
    return tokens


def _translate(
    tokens: list[Token], names: list[str], ends: list[int], day_first: bool | None
) -> tuple[str, dict[int, str | None]]:
    """The condition as Polars takes it, and what each column in it must be read as."""
    sql = [token.text for token in tokens]
    kinds: dict[int, str | None] = {}
    for position, token in enumerate(tokens):
        if token.column is None:
            continue
        sql[position] = f"c{token.column}"
        kinds.setdefault(token.column, None)
        operators, values = _compared_with(tokens, position)
        for at in values:
            value = tokens[at].text.strip("'")
            kind = "number" if tokens[at].kind != "text" else kind_of(value)
            if token.column in ends:
                if operators & _ORDERS and tokens[at].kind == "number":
                    name = names[token.column]
                    raise ParameterError(f"--where: the ends are text; use CAST({name} AS BIGINT)")
                sql[at] = f"'{one_person(value)}'" if kind != "text" else sql[at]
                continue
            if operators & {"like", "ilike"} or (
                kind == "number" and tokens[at].kind == "text" and not operators & _ORDERS
            ):
                kind = "text"
            elif re.fullmatch(r"\d{4}-\d\d", value) and operators & _ORDERS:
                kind, value = "date", f"{value}-01"
            if kind == "date" and re.match(r"\d\d?:", value) is None:
                sql[at] = _timestamp(value, day_first)
                sql[at - 1] *= tokens[at - 1].word not in ("date", "timestamp")
            elif kind == "number":
                sql[at] = {"true": "1", "false": "0"}.get(value.lower(), value)
            else:
                kind = "text"
            if kinds[token.column] not in (None, kind):
                raise ParameterError(
                    f"--where compares {quoted(names[token.column])} with both a "
                    f"{kinds[token.column]} and a {kind}"
                )
            kinds[token.column] = kind
    return " ".join(sql), kinds


def _compared_with(tokens: list[Token], position: int) -> tuple[set[str], list[int]]:
    """The operators next to a column, and the positions of the values on their other side."""

    def is_value(at: int) -> bool:
        return 0 <= at < len(tokens) and (
            tokens[at].kind in ("text", "number") or tokens[at].word in ("true", "false")
        )

    if position > 1 and tokens[position - 1].word in _COMPARISONS and is_value(position - 2):
        return {tokens[position - 1].word}, [position - 2]
    operators: set[str] = set()
    values: list[int] = []
    for at in range(position + 1, len(tokens)):
        word = tokens[at].word
        goes_on = (word == "," and "in" in operators) or (word == "and" and "between" in operators)
        if is_value(at) and operators & _COMPARISONS:
            values.append(at)
        elif word in _BETWEEN or (goes_on and (word == "," or len(values) == 1)):
            operators.add(word)
        else:
            break
    return operators, [] if "is" in operators else values


def _timestamp(text: str, day_first: bool | None) -> str:
    try:
        return f"TIMESTAMP '{as_dates(pl.Series([text]), day_first)[0]:%Y-%m-%d %H:%M:%S.%f}'"
    except UnreadableError as error:
        raise ParameterError(f"--where has {error}") from None


def _typed(texts: pl.Series, kind: str | None, day_first: bool | None) -> pl.Series:
    """The column as `kind`; with none asked for, as the kind that all its values are."""
    if kind is None:
        if texts.drop_nulls().str.to_lowercase().is_in(["true", "false"]).all():
            return as_numbers(texts).cast(pl.Boolean)
        if kind_of(texts.drop_nulls()[0]) == "date" and ":" not in texts.drop_nulls()[0][:3]:
            return as_dates(texts, day_first)
        with suppress(UnreadableError):
            return as_numbers(texts)
    if kind == "date":
        return as_dates(texts, day_first)
    return as_numbers(texts) if kind == "number" else texts
