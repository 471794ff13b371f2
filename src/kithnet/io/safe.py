"""Output that appears whole or not at all, and never replaces an input."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kithnet.errors import OutputError

PathLike = str | os.PathLike[str]


@contextmanager
def whole_file(path: PathLike) -> Iterator[Path]:
    """Yield a draft path with the same ending, which becomes `path` if the block succeeds."""
    final = Path(os.path.realpath(path))
    draft = final.with_name(f".partial-{secrets.token_hex(4)}-{final.name[-100:]}")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)
    except OutputError:
        raise
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def check_outputs(outputs: Iterable[PathLike | None], inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before the work starts, an output that is a folder or one of the inputs."""
    sources = [Path(source) for source in inputs if Path(source).exists()]
    for output in (Path(output) for output in outputs if output is not None):
        if output.is_dir():
            raise OutputError(f"{output} is a folder; name a file to write")
        if output.exists() and any(output.samefile(source) for source in sources):
            raise OutputError(f"{output} is an input and is never replaced; choose another name")
