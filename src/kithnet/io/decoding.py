"""From bytes in any usual encoding to UTF-8, which the readers work on."""

import codecs
import math

from charset_normalizer import from_bytes

from kithnet.errors import InputError, ParameterError

NOT_TEXT = "this is a binary file, or text in an encoding that --encoding must name"

# In order of preference: the library's own ranking garbles one short UTF-8 file in seventy.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]
_GARBLED = 0.2  # the library's usual threshold, past which Windows text is in another code page


def as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text in UTF-8, and a note if it was anything else."""
    encoding, notes = encoding or _encoding_of(content), []
    if encoding is not None:
        try:
            content = content.decode(encoding).encode()
        except LookupError:
            raise ParameterError(f"--encoding {encoding!r} is not a text encoding") from None
        except UnicodeError as error:
            raise InputError(f"the text is not in --encoding {encoding}: {error}") from error
        notes.append(f"decoded the text as {encoding.replace('_', '-')}")
    return content.removeprefix(codecs.BOM_UTF8), notes


def _encoding_of(content: bytes) -> str | None:
    """The encoding, unless it is UTF-8 already."""
    fits = from_bytes(
        content, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    best = min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding), default=None)
    if best is None or (best.encoding == "cp1252" and best.chaos >= _GARBLED):
        raise InputError(NOT_TEXT)
    return None if best.encoding == "utf_8" else best.encoding
