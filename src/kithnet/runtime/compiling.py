"""The decorators that turn Python functions into cached machine code."""

import hashlib
import re
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from numba.core.runtime import rtsys
from numba.extending import register_jitable

from kithnet.runtime import progress

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^from kithnet([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile a function that fills arrays it is given. It releases the GIL.

    It cannot allocate or return arrays. In exchange it counts no references, so that passing
    tuples of arrays to its parts costs nothing.
    """
    return _compile(function, _nrt=False)


def allocating_kernel(function: Function) -> Function:
    """Compile a function that makes arrays of its own. It releases the GIL."""
    return _compile(function, _nrt=True)


def part(function: Function) -> Function:
    """Let kernels call this function, inlined. Called from Python, it stays plain Python."""
    return cast(Function, register_jitable(forceinline=True, error_model="numpy")(function))


def _compile(function: Function, **options: bool) -> Function:
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    try:
        compiled._cache = _KernelCache(function)
    except RuntimeError:  # no writable folder anywhere
        compiled._cache = _NoCache()
    return cast(Function, compiled)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, made to notice changes in other files, to be shared, and to load quickly."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # Read on import: a file that is edited later is not the code that this process compiles.
        self._stamp = _source_stamp(Path(function.__code__.co_filename))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Processes that write to one index can mix up each other's code: give each variant its own.
        variant = _digest(repr((self._stamp, sig, target_context.codegen().magic_tuple())))
        self._cache_file = IndexDataCacheFile(
            self._cache_path, f"{self._impl.filename_base}-{variant}", self._stamp
        )
        # Numba would import its whole compiler here, SciPy's BLAS included. Cached code only
        # needs the memory manager.
        rtsys.initialize(target_context)
        compiled = None
        try:
            compiled = self._load_overload(sig, target_context)
        except (OSError, EOFError, UnpicklingError):  # a damaged entry is made again
            with suppress(OSError):
                self.flush()
        if compiled is None:
            progress.announce("Compiling for this machine. This happens only once.")
        return compiled

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full disk only costs the next run its head start
            super().save_overload(sig, data)


class _NoCache(NullCache):  # type: ignore[misc]
    def load_overload(self, sig: Any, target_context: Any) -> None:
        progress.announce(
            "Compiling for this machine. To do so only once, set NUMBA_CACHE_DIR to a folder "
            "that you can write to."
        )


class _Interrupter(event.Listener):  # type: ignore[misc]
    """Ends a worker thread's compiling if its caller has gone, as Ctrl-C ends the main thread's."""

    def on_start(self, _: Any) -> None:
        try:
            progress.checkpoint()
        except CancelledError:
            raise KeyboardInterrupt from None  # Numba would remember an Exception as a failure

    def on_end(self, _: Any) -> None:
        pass


event.register("numba:run_pass", _Interrupter())


@cache
def _source_stamp(file: Path) -> str:
    """A digest of a file and all of kithnet that it imports, which holds every callee."""
    files = [file]
    for reached in files:
        files += [other for other in _read(reached)[1] if other not in files]
    return _digest("".join(_read(reached)[0] for reached in files))


@cache
def _read(file: Path) -> tuple[str, list[Path]]:
    """A file's source, and the files of kithnet that it imports."""
    source = file.read_text(encoding="utf-8")
    candidates = []
    for module, names in _IMPORT.findall(source):
        home = _PACKAGE.joinpath(*module.split("."))
        candidates += [home.with_suffix(".py"), home / "__init__.py"]
        candidates += [home / f"{name}.py" for name in re.findall(r"\w+", names)]
    return source, [path for path in dict.fromkeys(candidates) if path.is_file()]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
