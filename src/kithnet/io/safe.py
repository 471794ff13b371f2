"""Output that appears whole or not at all, and never replaces an input."""

import os
import re
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO

from kithnet.errors import OutputError

PathLike = str | os.PathLike[str]

COMPRESSIONS = (".gz", ".bz2", ".xz")


@contextmanager
def whole_file(path: PathLike) -> Iterator[Path]:
    """Yield a draft path with the same ending, which becomes `path` if the block succeeds.

    A stream (see `is_stream`) is not replaced, but sent the finished draft.
    """
    check_outputs([path])
    try:
        with _sent(path) if is_stream(path) else _swapped_in(path) as draft:
            yield draft
    except OutputError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from error


@contextmanager
def whole_stream(path: PathLike) -> Iterator[IO[bytes]]:
    """Like `whole_file`, but yield an open file, which compresses if the name ends so."""
    compression = Path(path).suffix.lower()
    with whole_file(path) as draft, draft.open("wb") as file:
        if compression not in COMPRESSIONS:
            yield file
        elif compression == ".gz":  # with no name or time inside, equal content gives equal files
            with import_module("gzip").GzipFile("", "wb", 6, file, mtime=0) as packed:
                yield packed
        else:
            with import_module("bz2" if compression == ".bz2" else "lzma").open(
                file, "wb"
            ) as packed:
                yield packed


def ending(path: PathLike) -> str:
    """A name's ending in lower case, such as `.csv`, looking past that of any compression."""
    name = Path(Path(path).name.lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


def is_stream(path: PathLike) -> bool:
    """Whether this is standard output (`-`), a pipe or a device."""
    if os.fspath(path) == "-" or re.match(r"/dev/(std|fd/)|/proc/\w+/fd/", os.fspath(path)):
        return True
    try:
        return stat.S_IFMT(Path(path).stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR)
    except OSError:
        return False


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before the work starts, outputs that cannot be written, are inputs or coincide."""
    sources = [source for source in inputs if os.path.isfile(source)]  # noqa: PTH113
    seen: set[Path] = set()
    for output in (output for output in outputs if output is not None):
        try:
            final = Path(os.path.realpath(Path(output).expanduser()))
            if final.is_dir():
                raise OutputError(f"{output} is a folder; name a file to write")
            if final.exists() and any(map(final.samefile, sources)):
                raise OutputError(
                    f"{output} is an input and is never replaced; choose another name"
                )
            if is_stream(output):
                continue
            nearest = next(place for place in (final, *final.parents) if place.exists())
        except OutputError:
            raise
        except OSError as error:
            raise OutputError(f"cannot write {output}: {error.strerror}") from error
        if final in seen:
            raise OutputError(f"{output} is named for two outputs; give each its own file")
        seen.add(final)
        if nearest != final and not nearest.is_dir():
            raise OutputError(f"cannot write {output}: {nearest.name} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise OutputError(f"cannot write {output}: Permission denied")


@contextmanager
def _swapped_in(path: PathLike) -> Iterator[Path]:
    final = Path(os.path.realpath(Path(path).expanduser()))
    draft = final.with_name(f".partial-{secrets.token_hex(4)}-{Path(path).name[-50:]}")
    final.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.touch(exist_ok=False)
        if final.exists():  # before the first byte, so that a private file stays private
            shutil.copymode(final, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(final)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _sent(path: PathLike) -> Iterator[Path]:
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield (draft := Path(folder, f"draft{Path(path).suffix}"))
        sys.stdout.flush()
        with draft.open("rb") as finished:
            if os.fspath(path) in ("-", "/dev/stdout"):
                shutil.copyfileobj(finished, sys.stdout.buffer)
                sys.stdout.flush()
            else:
                with Path(path).open("ab") as stream:
                    shutil.copyfileobj(finished, stream)
