"""What one cell says, and what kind of thing that is."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Literal

Kind = Literal["empty", "number", "date", "address", "text"]

ADDRESS = r"""[^\s<>()\[\],;:|"@']+(?:'[^\s<>()\[\],;:|"@']+)*@[^\s<>()\[\],;:|"@']+"""
NO_VALUE = re.compile(r"(?i)|-|\?|\.|na|n/a|nan|nat|null|none|<na>|\\N|#(?:n/a|nv|[a-z/0]+[!?])")

_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_KINDS = re.compile(
    r"(?P<date>(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\.\d\d?\.\d{4}"
    rf"|(?:\w{{3,9}},? )?(?:\d\d?[ -]{_MONTH}[ -]|{_MONTH} \d\d?,? )\d{{2,4}})(?:[T ,:].*)?"
    r"|\d\d?:\d\d(?::[\d.]+)?(?: ?[AaPp][Mm])?)"
    r"|(?P<number>[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]\d+)?)"
    rf"|(?P<address>(?:[^@]*[\s<])?{ADDRESS}(?s:.*))"
)
_QUOTED = re.compile(r'"[^"]*(?:""[^"]*)*"')
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_ODD_SPACE = re.compile(r"[\xa0\u2007\u2009\u202f]")


def is_quoted(cell: str) -> bool:
    return _QUOTED.fullmatch(cell) is not None


def unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell[:1] == '"' and is_quoted(cell) else cell


def tidy(cell: str) -> str:
    """The cell without quotes and without the differences that no reader could see."""
    text = unquote(cell)
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return text.strip()


def kind_of(text: str) -> Kind:
    if NO_VALUE.fullmatch(text):
        return "empty"
    match = _KINDS.fullmatch(text[:200])
    return match.lastgroup if match else "text"  # type: ignore[return-value]


def usual_kind(texts: Iterable[str]) -> Kind:
    """The kind of nearly all the values that are not empty; text where they differ."""
    kinds = Counter(kind for kind in map(kind_of, texts) if kind != "empty")
    if not kinds:
        return "empty"
    kind, times = kinds.most_common(1)[0]
    return kind if times >= 0.8 * kinds.total() else "text"
