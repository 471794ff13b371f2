"""From a file, a stream or an archive to bytes, and from bytes to UTF-8."""

import codecs
import io
import os
import re
import sys
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import IO, Any

from kithnet.errors import InputError, ParameterError
from kithnet.io.wording import first_line, listed

MAX_BYTES = 8 * 10**9
MAX_EXPANSION = 200  # logs shrink 3 to 50 times; only an archive past ALWAYS_UNPACKED is judged
ALWAYS_UNPACKED = 256 * 10**6

_SIGNATURES = {
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh\d(1AY&SY|\x17rE8P)",
    "lzma": rb"\xfd7zXZ\x00",
    "zipfile": rb"PK(\x03\x04|\x05\x06)",
}
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_BLOCK = 2**22
_MAX_LAYERS = 3


def load(source: Any) -> bytes:
    """The bytes of a path, of standard input (`-`) or of an open file."""
    try:
        if hasattr(source, "read"):
            content = source.read()
            return content.encode() if isinstance(content, str) else bytes(content)
        if os.fspath(source) == "-":
            return _drain(sys.stdin.buffer, MAX_BYTES)
        path = Path(source).expanduser()
        if path.is_dir():
            raise InputError("this is a folder; name a file in it")
        _check_size(path.stat().st_size, MAX_BYTES)
        with path.open("rb") as file:
            return file.read() if path.is_file() else _drain(file, MAX_BYTES)
    except OSError as error:
        raise InputError(error.strerror or first_line(error)) from error
    except UnicodeError as error:
        raise InputError(first_line(error)) from error


def unpack(content: bytes, name: str) -> tuple[bytes, str]:
    """What lies inside any compression, and the name that it would have as a file."""
    limit = min(max(MAX_EXPANSION * len(content), ALWAYS_UNPACKED), MAX_BYTES)
    for _ in range(_MAX_LAYERS):
        module = next((m for m, start in _SIGNATURES.items() if re.match(start, content)), None)
        if module is None:
            break
        try:
            if module == "zipfile":
                content, name = _unzip(content, name, limit)
            else:
                content = _drain(import_module(module).open(io.BytesIO(content)), limit)
                name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # each decompressor has errors of its own
            raise InputError(f"the archive is cut short or damaged: {first_line(error)}") from error
    if content[257:263] in (b"ustar\0", b"ustar "):
        raise InputError("this is a tar archive; unpack it and name the file of edges")
    return content, name


def as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text in UTF-8, which the readers work on, and a note if it was anything else."""
    if encoding is None and not _is_utf8(content):
        from charset_normalizer import from_bytes

        guess = from_bytes(content, cp_isolation=["utf_16", "utf_32", "cp1252"]).best()
        if guess is None:
            raise InputError(_NOT_TEXT)
        encoding = guess.encoding
    notes = []
    if encoding is not None:
        try:
            content = content.decode(encoding).encode()
        except LookupError:
            raise ParameterError(f"--encoding {encoding!r} is not a text encoding") from None
        except UnicodeError as error:
            raise InputError(f"the text is not in --encoding {encoding}: {error}") from error
        notes.append(f"decoded the text as {encoding.replace('_', '-')}")
    start, is_own = content[:4096], content.startswith((b"source,target", b"source\ttarget"))
    if len(re.findall(rb"[\0-\x08\x0e-\x19]", start)) > len(start) / 10 and not is_own:
        raise InputError(_NOT_TEXT)
    content = content.removeprefix(codecs.BOM_UTF8)
    if content.startswith(b"```"):  # copied from a chat or a README
        content = re.sub(rb"(?m)^```.*", b"", content)
    return content, notes


_NOT_TEXT = "this is a binary file, or text in an encoding that --encoding must name"


def _is_utf8(content: bytes) -> bool:
    blocks = (content[start : start + _BLOCK] for start in range(0, len(content), _BLOCK))
    try:
        return content.isascii() or all(codecs.iterdecode(blocks, "utf-8"))
    except UnicodeDecodeError:
        return False


def _unzip(content: bytes, name: str, limit: int) -> tuple[bytes, str]:
    """The one file in a zip archive. A workbook, which is one too, stays as it is."""
    from zipfile import ZipFile

    archive = ZipFile(io.BytesIO(content))
    _check_size(sum(entry.file_size for entry in archive.infolist()), limit)
    if _WORKBOOK_PARTS.intersection(archive.namelist()):
        for entry in archive.infolist():  # its reader would not hold parts to their stated sizes
            _drain(archive.open(entry), limit)
        return content, name
    files = [file for file in archive.namelist() if not re.search(r"/$|(^|/)(\.\w|__MACOSX)", file)]
    if len(files) > 1:
        files = [file for file in files if not re.search(r"(?i)(^|/)(readme|licen[cs]e)", file)]
    if len(files) != 1:
        found = f"{len(files)} files ({listed(files, 4)})" if files else "no data file"
        raise InputError(f"the archive holds {found}; unpack it and name the file of edges")
    return _drain(archive.open(files[0]), limit), PurePosixPath(files[0]).name


def _drain(stream: IO[bytes], limit: int) -> bytes:
    whole = io.BytesIO()
    while block := stream.read(_BLOCK):
        _check_size(whole.tell() + len(block), limit)
        whole.write(block)
    return whole.getvalue()


def _check_size(size: int, limit: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the content is larger than the limit of {MAX_BYTES / 1e9:g} GB")
    if size > limit:
        raise InputError(
            f"the archive unpacks to more than {MAX_EXPANSION} times its size, which is the "
            "limit; if you trust it, unpack it first"
        )
