"""Run one of igraph's readers, and spell labels for the formats that it reads."""

import re
import warnings
from html.entities import name2codepoint
from tempfile import TemporaryFile
from typing import Any

from kithnet.errors import InputError
from kithnet.io.wording import first_line

MAX_WORD = 250_000  # bytes; igraph's time grows with the square of a word's length

_WORD = rb'\s{1,N}+(?!\s)|[^\s"#][^\s"]{0,N}+(?![^\s"])|"[^"]{0,N}+(?:"|\Z)|#.{0,N}+(?!.)'
_WORDS = re.compile(b"(?:%s)*+" % _WORD.replace(b"N", b"%d" % MAX_WORD))
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|(\w{2,8}));")


def parse(reader: str, text: bytes) -> Any:
    """The `igraph.Graph` that the reader of this name finds."""
    if len(text) > MAX_WORD and not _WORDS.fullmatch(text):
        raise InputError(f"a word or a quote is longer than the limit of {MAX_WORD:,} bytes")
    import igraph

    try:
        with TemporaryFile() as file, warnings.catch_warnings(action="ignore"):
            file.write(text + b"\n")
            file.seek(0)
            return getattr(igraph.Graph, reader)(file)
    except (igraph.InternalError, OSError, OverflowError, UnicodeError, RuntimeError) as error:
        raise InputError(re.sub(r"^Error at \S+ |\. -- .*", "", first_line(error))) from error


def with_entities(label: str, special: re.Pattern[str]) -> str:
    return special.sub(lambda match: f"&#{ord(match[0])};", label)


def without_entities(label: str) -> str:
    """Unlike `html.unescape`, this keeps control characters and leaves `R&D` alone."""

    def character(match: re.Match[str]) -> str:
        decimal, hexadecimal, name = match.groups()
        code = int(decimal or "0") + int(hexadecimal or "0", 16)
        code = (name2codepoint | {"apos": 39}).get(name, -1) if name else code
        return chr(code) if 0 <= code < 0xD800 or 0xE000 <= code < 0x110000 else match[0]

    return _ENTITY.sub(character, label)
