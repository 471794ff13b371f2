"""Cut a SQL condition into words, and let through only those that a condition needs."""

import re
from typing import NamedTuple

from kithnet.errors import ParameterError
from kithnet.io.tabular.names import words
from kithnet.io.wording import listed, quoted

_MAX_TOKENS = 100_000
_MAX_STEPS = 600  # Polars recurses on each, and a deep stack ends the process
_TOKEN = re.compile(
    r"""(?P<text>'(?:[^']|'')*')|(?P<name>"(?:[^"]|"")*"|`[^`]*`)"""
    r"|(?P<number>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)|(?P<word>\w+)"
    r"|(?P<sign><=>|[<>!=]=|<>|!?~~?\*?|::|\|\||[-+*/%<>=(),])|(?P<other>\S)"
)
ORDERS = {"<", "<=", ">", ">=", "between"}
COMPARISONS = ORDERS | {"=", "==", "!=", "<>", "<=>", "in", "is", "like", "ilike"}
_QUERIES = {"select", "from", "table", "with", "values"}
_KEYWORDS = COMPARISONS | {"and", "or", "not", "null", "true", "false", "as", "distinct"}
_SOFT_KEYWORDS = {"case", "when", "then", "else", "end", "regexp", "rlike", "precision", "xor"}


class Token(NamedTuple):
    kind: str
    text: str
    column: int | None = None

    @property
    def word(self) -> str:
        return self.text.lower() if self.kind in ("word", "sign") else ""


def tokenize(condition: str, names: list[str]) -> list[Token]:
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
        or (token.word in _SOFT_KEYWORDS and after.word not in COMPARISONS)
        or after.word == "("
        or before.word in ("as", "::")
        or (after.kind == "text" and token.word in ("date", "timestamp", "time", "interval"))
        or (second.word == "extract" and before.word == "(")
    )
