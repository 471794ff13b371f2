"""The executor behind `cluster.connect`. Importing it imports Dask."""

import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from kithnet.errors import ClusterError
from kithnet.runtime import progress
from kithnet.runtime.parallel import SharingExecutor, Work, run_as_task
from kithnet.version import __version__


@contextmanager
def open_executor(address: str, timeout: float) -> Iterator[SharingExecutor]:
    try:
        client = Client(address, timeout=timeout, set_as_default=False)
    except (OSError, RuntimeError) as error:
        raise ClusterError(f"no Dask scheduler answered at {address}") from error
    with client:
        if not client.nthreads():
            progress.announce(f"Waiting for workers to join the scheduler at {address}.")
        yield _DaskExecutor(client)


class _DaskExecutor(SharingExecutor):
    def __init__(self, client: Any) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(fn, *args, **kwargs)
        return future

    @contextmanager
    def share(self, work: Work) -> Iterator[Work]:
        """Through a plugin: unlike scattered data, it outlives any worker and reaches new ones."""
        name = f"kithnet-{secrets.token_hex(8)}"
        try:
            with suppress(OSError):  # a worker died just now; the others have it all the same
                self._client.register_plugin(_Parcel(work), name=name)
            yield partial(_run_parcel, name)
        except ModuleNotFoundError as error:
            raise ClusterError(f"a worker lacks {error.name}: install kithnet on each") from error
        except KilledWorker as error:
            raise ClusterError("a task killed each worker that tried it: out of memory?") from error
        except (CancelledError, RuntimeError) as error:
            if self._client.status == "running":
                raise
            raise ClusterError("the connection to the Dask scheduler was lost") from error
        finally:
            if self._client.status == "running":
                with suppress(OSError, ValueError):
                    self._client.unregister_worker_plugin(name)


class _Parcel(WorkerPlugin):  # type: ignore[misc]
    """What the tasks of one job share, held by each worker until the job ends."""

    def __init__(self, work: Work) -> None:
        self.version, self.work = __version__, work

    def setup(self, worker: Any) -> None:
        self.stop = threading.Event()

    def teardown(self, worker: Any) -> None:
        self.stop.set()


def _run_parcel(name: str, item: Any) -> Any:
    parcel = get_worker().plugins[name]
    if parcel.version != __version__:
        raise ClusterError(f"a worker has kithnet {__version__}, and this is {parcel.version}")
    return run_as_task(parcel.work, parcel.stop, item)
