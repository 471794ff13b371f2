"""The executor behind `cluster.connect`. Importing it imports Dask."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from distributed import Client, KilledWorker, Security, WorkerPlugin, get_worker, rpc
from distributed.comm import CommClosedError

from kithnet.errors import ClusterError
from kithnet.runtime import progress
from kithnet.runtime.parallel import SharingExecutor, Work, run_as_task
from kithnet.version import __version__


@contextmanager
def open_executor(address: str, timeout: float) -> Iterator[SharingExecutor]:
    try:
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs a loop
            thread.submit(asyncio.run, asyncio.wait_for(_greet(address), timeout)).result()
        client = Client(address, timeout=timeout, set_as_default=False)
    except (OSError, RuntimeError, TypeError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answered at {address}") from error
    with client:
        if not client.nthreads():
            progress.announce(f"Waiting for workers to join the scheduler at {address}.")
        yield _DaskExecutor(client)


async def _greet(address: str) -> None:
    """A `Client` would wait for ever on a port that accepts connections and says nothing."""
    async with rpc(address, connection_args=Security().get_connection_args("client")) as peer:
        if (await peer.identity())["type"] != "Scheduler":
            raise OSError("this is not a scheduler")


class _DaskExecutor(SharingExecutor):
    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Dask's own executor never settles a future whose result was lost on its way here."""
        remote = self._client.submit(partial(fn, *args, **kwargs), pure=False)
        future: Future[Any] = Future()

        def settle(_: Any) -> None:
            with suppress(InvalidStateError):  # it was cancelled
                try:
                    future.set_result(self._fetch(remote))
                except BaseException as error:
                    future.set_exception(error)

        remote.add_done_callback(settle)
        future.add_done_callback(lambda _: remote.release())
        return future

    def _fetch(self, remote: Any) -> Any:
        """With a time limit, as Dask waits for ever if its client closes during the request."""
        seconds = 3
        while self._client.status == "running":
            try:
                return remote.result(timeout=seconds)
            except TimeoutError:
                if remote.status == "error":  # the task's own
                    raise
                seconds *= 2
        raise CancelledError

    @contextmanager
    def share(self, work: Work) -> Iterator[Work]:
        """Through a plugin: unlike scattered data, it outlives any worker and reaches new ones."""
        name, lost = f"kithnet-{secrets.token_hex(8)}", False
        try:
            with suppress(OSError):  # a worker died just now; the others have it all the same
                self._client.register_plugin(_Parcel(work), name=name)
            yield partial(_run_parcel, name)
        except ModuleNotFoundError as error:
            raise ClusterError(f"a worker lacks {error.name}: install kithnet on each") from error
        except KilledWorker as error:
            raise ClusterError("a task killed each worker that tried it: out of memory?") from error
        except (CancelledError, OSError, RuntimeError) as error:
            # A request can break before the client itself notices that the scheduler has gone.
            lost = isinstance(error, CommClosedError) or self._client.status != "running"
            if not lost:
                raise
            raise ClusterError("the connection to the Dask scheduler was lost") from error
        finally:
            if not lost and self._client.status == "running":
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
