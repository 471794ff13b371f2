"""A folder of results that one run replaces as a whole, touching only what an earlier run wrote."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kithnet.errors import OutputError
from kithnet.io.safe import PathLike, check_outputs, is_stream, whole_file

MANIFEST = ".kithnet.sha256"  # what earlier runs wrote, in the format of `sha256sum`
_RESULT_NAME = re.compile(r"model\.json|report\.html|sample-\d+\.csv")


def check_folder(folder: PathLike, inputs: Iterable[PathLike] = ()) -> list[Path]:
    """The results of an earlier run. Anything else that goes by such a name is refused."""
    folder = Path(folder).expanduser()
    with _as_output_error(folder):
        if is_stream(folder):
            raise OutputError(f"several files cannot go to {folder}; name a folder for them")
        if folder.exists() and not folder.is_dir():
            raise OutputError(f"{folder} is a file; name a folder for the results")
        check_outputs([folder / "model.json"])
        if not folder.exists():
            return []
        earlier = sorted(path for path in folder.iterdir() if _RESULT_NAME.fullmatch(path.name))
        check_outputs(earlier, inputs)
        ours = set(_manifest(folder))
        if foreign := [path.name for path in earlier if _entry(path) not in ours]:
            more = f" and {len(foreign) - 1:,} more" * (len(foreign) > 1)
            raise OutputError(
                f"replicate replaces only its own unchanged results, and {folder.absolute().name}/ "
                f"has others by those names ({foreign[0]}{more}): move them or name a new folder"
            )
    return earlier


@contextmanager
def whole_folder(folder: PathLike) -> Iterator[Path]:
    """Yield a draft folder, whose files take the earlier results' place if the block succeeds."""
    folder = Path(folder).expanduser()
    check_folder(folder)
    with _as_output_error(folder):
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".partial-", dir=folder))
        try:
            yield draft
            _publish(draft, folder)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
            if is_new and not any(folder.iterdir()):
                folder.rmdir()


def _publish(draft: Path, folder: Path) -> None:
    entries = {path.name: _entry(path) for path in sorted(draft.iterdir())}
    stale = [path for path in check_folder(folder) if path.name not in entries]

    def swap() -> None:
        for path in stale:
            path.unlink(missing_ok=True)
        for path in list(draft.iterdir()):
            if (folder / path.name).exists():  # a private file stays private
                shutil.copymode(folder / path.name, path)
            path.replace(folder / path.name)

    # Until the swap is over both runs' files are on record, so a rerun can mend a kill here.
    _write_manifest(folder, [*_manifest(folder), *entries.values()])
    try:
        swap()
    except KeyboardInterrupt:
        swap()
        raise
    _write_manifest(folder, entries.values())


def _entry(path: Path) -> bytes:
    with path.open("rb") as file:
        return f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}".encode()


def _manifest(folder: Path) -> list[bytes]:
    return (folder / MANIFEST).read_bytes().splitlines() if (folder / MANIFEST).exists() else []


def _write_manifest(folder: Path, entries: Iterable[bytes]) -> None:
    with whole_file(folder / MANIFEST) as draft:
        draft.write_bytes(b"".join(entry + b"\n" for entry in entries))


@contextmanager
def _as_output_error(folder: Path) -> Iterator[None]:
    try:
        yield
    except OutputError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write to {folder}: {error.strerror or error}") from error
