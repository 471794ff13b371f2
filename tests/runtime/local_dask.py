"""A Dask scheduler, or given its address a worker, that stays on 127.0.0.1 with no dashboard.

It prints its address once it is ready.
"""

import asyncio
import sys

from distributed import Scheduler, Worker

HOST = "127.0.0.1"
LOCAL = {"host": HOST, "dashboard": False, "dashboard_address": f"{HOST}:0"}


def refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != HOST:
        raise RuntimeError(f"the tests must stay on {HOST}, and this is {arguments[1]}")


async def serve(scheduler=None):
    node = Worker(scheduler, nthreads=1, **LOCAL) if scheduler else Scheduler(port=0, **LOCAL)
    async with node:
        print(node.address, flush=True)  # noqa: T201
        await node.finished()


sys.addaudithook(refuse_other_hosts)
asyncio.run(serve(*sys.argv[1:]))
