"""From a file, a stream or an archive to bytes."""

import io
import os
import re
import sys
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import IO, Any

from kithnet.errors import InputError
from kithnet.io.limits import MAX_BYTES, check_size
from kithnet.io.wording import first_line, listed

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
            return _drain(sys.stdin.buffer)
        path = Path(source).expanduser()
        if path.is_dir():
            raise InputError("this is a folder; name a file in it")
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            return file.read() if path.is_file() else _drain(file)
    except OSError as error:
        raise InputError(error.strerror or first_line(error)) from error
    except UnicodeError as error:
        raise InputError(first_line(error)) from error


def unpack(content: bytes, name: str) -> tuple[bytes, str]:
    """What lies inside any compression, and the name that it would have as a file."""
    packed = len(content)
    for _ in range(_MAX_LAYERS):
        module = next((m for m, start in _SIGNATURES.items() if re.match(start, content)), None)
        if module is None:
            break
        try:
            if module == "zipfile":
                content, name = _unzip(content, name, packed)
            else:
                content = _drain(import_module(module).open(io.BytesIO(content)), packed)
                name = re.sub(r"(?i)\.(gz|bz2|xz)$", "", name)
        except (InputError, MemoryError):
            raise
        except Exception as error:  # each decompressor has errors of its own
            raise InputError(f"the archive is cut short or damaged: {first_line(error)}") from error
    if content[257:263] in (b"ustar\0", b"ustar "):
        raise InputError("this is a tar archive; unpack it and name the file of edges")
    return content, name


def _unzip(content: bytes, name: str, packed: int) -> tuple[bytes, str]:
    """The one file in a zip archive. A workbook, which is one too, stays as it is."""
    from zipfile import ZipFile

    archive = ZipFile(io.BytesIO(content))
    check_size(sum(entry.file_size for entry in archive.infolist()), packed)
    if _WORKBOOK_PARTS.intersection(archive.namelist()):
        for entry in archive.infolist():  # its reader would not hold parts to their stated sizes
            _drain(archive.open(entry), packed)
        return content, name
    files = [file for file in archive.namelist() if not re.search(r"/$|(^|/)(\.\w|__MACOSX)", file)]
    if len(files) > 1:
        files = [file for file in files if not re.search(r"(?i)(^|/)(readme|licen[cs]e)", file)]
    if len(files) != 1:
        found = f"{len(files)} files ({listed(files, 4)})" if files else "no data file"
        raise InputError(f"the archive holds {found}; unpack it and name the file of edges")
    return _drain(archive.open(files[0]), packed), PurePosixPath(files[0]).name


def _drain(stream: IO[bytes], packed: int = MAX_BYTES) -> bytes:
    whole = io.BytesIO()
    while block := stream.read(_BLOCK):
        check_size(whole.tell() + len(block), packed)
        whole.write(block)
    return whole.getvalue()
