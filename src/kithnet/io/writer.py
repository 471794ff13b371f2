"""Write a network to a file."""

import numpy as np
import polars as pl

from kithnet.io.safe import PathLike
from kithnet.io.tables import write_table
from kithnet.network import NetworkLike, as_network


def write(network: NetworkLike, path: PathLike, *, format: str | None = None) -> tuple[str, ...]:
    """Write `network`, and return notes on what the format cannot hold."""
    network = as_network(network)
    alone = np.flatnonzero(network.degrees == 0)
    rows = np.concatenate((network.edges, np.column_stack((alone, alone))))
    if network.labels is not None:
        rows = network.labels.astype(str)[rows]
    write_table(pl.DataFrame({"source": rows[:, 0], "target": rows[:, 1]}), path)
    return ()
