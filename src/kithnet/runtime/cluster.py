"""Connecting to a Dask cluster, which needs the `cluster` extra."""

import re
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib.util import find_spec

from kithnet.errors import ClusterError, ParameterError

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})")


@contextmanager
def connect(address: str | None, *, timeout: float = 4) -> Iterator[Executor | None]:
    """An executor on the Dask scheduler at `tcp://HOST:PORT`, or None for None.

    What all tasks share, such as a network, goes to each worker once. Workers may leave or join
    midway. The scheduler has `timeout` seconds to answer.
    """
    if address is None:
        yield None
        return
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) < 2**16:
        raise ParameterError(f"scheduler must look like tcp://HOST:PORT, not {address!r}")
    if not find_spec("distributed"):
        raise ClusterError("a scheduler needs Dask: install kithnet with its [cluster] extra")
    from kithnet.runtime.dask_executor import open_executor

    with open_executor(address, timeout) as executor:
        yield executor
