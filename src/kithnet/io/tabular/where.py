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

_MAX_TOKENS = 100_000
_MAX_STEPS = 600  # Polars recurses on each, and a deep stack ends the process
_TOKEN = re.compile(
    r"""(?P<text>'(?:[^']|'')*')|(?P<name>"(?:[^"]|"")*"|`[^`]*`)"""
    r"|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<word>\w+)"
    r"|(?P<sign><=>|[<>!=]=|<>|!?~~?\*?|::|\|\||[-+*/%<>=(),])|(?P<other>\S)"
)
_ORDERS = {"<", "<=", ">", ">=", "between"}
_COMPARISONS = _ORDERS | {"=", "==", "!=", "<>", "<=>", "in", "is", "like", "ilike"}
_BETWEEN = _COMPARISONS | {"not", "(", "-", "+", "date", "timestamp"}  # a column and its value
_TEXT_FUNCTIONS = {
    "strptime",
    "replace",
    "substr",
    "substring",
    "left",
    "right",
    "length",
    "lower",
    "upper",
    "starts_with",
    "ends_with",
    "regexp_like",
}
_QUERIES = {"select", "from", "table", "with", "values"}
_KEYWORDS = _COMPARISONS | {"and", "or", "not", "null", "true", "false", "as", "distinct"}
_SOFT_KEYWORDS = {"case", "when", "then", "else", "end", "regexp", "rlike", "precision", "xor"}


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


def _tokens(condition: str, names: list[str]) -> list[Token]:
    """The condition's pieces, with columns found by name in any case.

    Polars would run a subquery, and so read any file. It gets only pieces that were checked here.
    """
    tokens = [Token(str(match.lastgroup), match[0]) for match in _TOKEN.finditer(condition)]
    if not 0 < len(tokens) <= _MAX_TOKENS:
        raise ParameterError(f"--where takes from 1 to {_MAX_TOKENS:,} words, not {len(tokens):,}")
    if sum(token.kind in ("word", "sign") and token.word != "," for token in tokens) > _MAX_STEPS:
        raise ParameterError(f"--where has over {_MAX_STEPS:,} operators and names; use IN (...)")
    columns = {words(name): column for column, name in reversed(list(enumerate(names)))}
    padded = [*[Token("sign", "")] * 3, *tokens, Token("sign", "")]
    for position, token in enumerate(tokens):
        if token.kind == "other":
            hint = "; a quote is not closed" * (token.text in "'\"`")
            raise ParameterError(f"--where cannot hold {token.text!r} where it stands{hint}")
        if token.kind not in ("name", "word"):
            continue
        name = token.text[1:-1].replace('""', '"') if token.kind == "name" else token.text
        column = names.index(name) if name in names else columns.get(words(name))
        is_syntax = _is_syntax(*padded[position : position + 5])
        if column is not None and not is_syntax:
            tokens[position] = token._replace(kind="column", column=column)
        elif (token.word in _QUERIES and not is_syntax) or name.lower().startswith("read_"):
            raise ParameterError(f"--where takes a condition, not a query: remove {quoted(name)}")
        elif not is_syntax:
            raise ParameterError(
                f"--where names {quoted(name)}, which is not a column: they are {listed(names)}; "
                "text goes in single quotes"
            )
    return tokens


def _is_syntax(third: Token, second: Token, before: Token, token: Token, after: Token) -> bool:
    """Whether a word, with those around it, is a keyword, a function or a type."""
    if token.word in _QUERIES:
        return token.word == "from" and (third.word == "extract" or before.word == "distinct")
    return token.kind == "word" and (
        token.word in _KEYWORDS
        or (token.word in _SOFT_KEYWORDS and after.word not in _COMPARISONS)
        or after.word == "("
        or before.word in ("as", "::")
        or (after.kind == "text" and token.word in ("date", "timestamp", "time", "interval"))
        or (second.word == "extract" and before.word == "(")
    )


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
            if kind == "date" and tokens[at - 1].word in ("date", "timestamp"):
                sql[at - 1] = ""
            if kinds[column] not in (None, kind):
                raise ParameterError(
                    f"--where compares {quoted(names[column])} as {kinds[column]} and as {kind}"
                )
            kinds[column] = kind
    return " ".join(sql), kinds


def _person(token: Token, operators: set[str], column: str) -> str:
    """A value that an end is compared with, spelled as a label would be."""
    if token.kind != "text" and operators & _ORDERS:
        raise ParameterError(f"--where: the ends are text; to order them, CAST({column} AS BIGINT)")
    return f"'{one_person(token.text[1:-1] if token.kind == 'text' else token.text)}'"


def _value(token: Token, operators: set[str], day_first: bool | None) -> tuple[str, str]:
    """The kind of a value that a column is compared with, and its SQL."""
    if token.kind != "text":
        return "number", {"true": "1", "false": "0"}.get(token.word, token.text)
    text, ordered = token.text[1:-1], bool(operators & _ORDERS)
    if ordered and re.fullmatch(r"-?\d+(\.\d+)?", text):
        return "number", text
    text += "-01" * (ordered and re.fullmatch(r"\d{4}-\d\d", text) is not None)
    if operators & {"like", "ilike"} or not _is_date(text):
        return "text", token.text
    try:
        return (
            "date",
            f"TIMESTAMP '{as_dates(pl.Series([text]), day_first)[0]:%Y-%m-%d %H:%M:%S.%f}'",
        )
    except UnreadableError as error:
        raise ParameterError(f"--where has {quoted(text)}, {error}") from None


def _is_date(text: str) -> bool:
    return kind_of(text) == "date"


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
    return as_numbers(texts) if kind == "number" else texts
