"""Read adjacency lists."""

import numpy as np

from kithnet.io.tabular.cells import tidy
from kithnet.io.tabular.grid import Grid
from kithnet.io.ties import Ties


def read_adjacency_list(grid: Grid) -> Ties:
    """Each row holds a node and then its neighbours."""
    values, codes, widths, _ = grid.read_cells()
    names = [tidy(value).removesuffix(":") for value in values]
    number = {name: position for position, name in enumerate(dict.fromkeys(filter(None, names)))}
    nodes = np.array([number.get(name, -1) for name in names], np.int32)[codes]
    firsts = np.cumsum(widths) - widths
    pairs = np.delete(np.column_stack((np.repeat(nodes[firsts], widths), nodes)), firsts, axis=0)
    return Ties(list(number), pairs[(pairs >= 0).all(axis=1)], notes=["an adjacency list"])
