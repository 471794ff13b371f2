"""Realistic synthetic social networks: read, measure, fit, sample, compare and spread."""

from importlib import import_module
from typing import TYPE_CHECKING

from kithnet.errors import InputError, KithnetError, OutputError, ParameterError
from kithnet.version import __version__

# Public names load on first use, which keeps `import kithnet` instant.
_HOMES = {
    "kithnet.io.reader": ["read"],
    "kithnet.io.tables": ["write_table"],
    "kithnet.io.writer": ["write"],
    "kithnet.network": ["Network"],
    "kithnet.runtime.parallel": ["set_workers"],
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names}

__all__ = ["InputError", "KithnetError", "OutputError", "ParameterError", "__version__"]

if TYPE_CHECKING:
    from kithnet.io.reader import read as read
    from kithnet.io.tables import write_table as write_table
    from kithnet.io.writer import write as write
    from kithnet.network import Network as Network
    from kithnet.runtime.parallel import set_workers as set_workers
else:
    __all__ += _HOME_OF

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module 'kithnet' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_HOME_OF[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted(__all__)
