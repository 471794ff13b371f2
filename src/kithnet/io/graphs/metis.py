"""METIS: a header, then one line of neighbours for each node.

Neither igraph nor networkx reads it, and NetworKit would be a large dependency for this alone.
"""

import re

import numpy as np

from kithnet.errors import InputError
from kithnet.io.graphs.numbers import are_counts, read_numbers
from kithnet.io.limits import check_declared
from kithnet.io.ties import Ties, numbered

_OR_TABLE = "; if it is a table of edges, give --format table"


def read(text: bytes) -> Ties:
    # An empty line is a node without edges, so lines count, but not those of comments.
    values, widths, lines = read_numbers(re.sub(rb"(?m)^[ \t]*[%#].*\n?", b"", text))
    if len(widths) == 0:
        raise InputError("the file has no edges")
    header = values[: widths[0]]
    if not (2 <= len(header) <= 4 and are_counts(header)):
        raise InputError(f"a METIS file starts with its numbers of nodes and edges{_OR_TABLE}")
    nodes, edges, flags, node_weights = map(int, [*header, *[0, 1][len(header) - 2 :]])
    check_declared(nodes, text)
    if not re.fullmatch("[01]{1,3}", str(flags)) or node_weights > len(values):
        raise InputError(f"the METIS header has an unknown format code{_OR_TABLE}")
    sized, nodes_weighted, weighted = map(int, f"{flags:03}")

    values, widths, owners = values[len(header) :], widths[1:], lines[1:] - lines[0] - 1
    place = np.arange(len(values)) - np.repeat(np.cumsum(widths) - widths, widths)
    place -= sized + nodes_weighted * node_weights
    is_neighbor = (place >= 0) & (place % (1 + weighted) == 0)
    sources, targets = np.repeat(owners, widths)[is_neighbor], values[is_neighbor] - 1
    if not are_counts(targets) or max(targets.max(initial=0), owners.max(initial=0)) >= nodes:
        raise InputError(
            f"the METIS file names more than the {nodes:,} nodes it declares{_OR_TABLE}"
        )
    pairs = np.column_stack((sources, targets)).astype(np.int32)
    loops = int(np.count_nonzero(sources == targets))
    if (
        len(pairs) not in (2 * edges, 2 * edges - loops)
        or 2 * (sources < targets).sum() != len(pairs) - loops
    ):
        raise InputError(
            f"the METIS header declares {edges:,} edges, and the lines do not list each of them "
            f"both ways: the file may be cut short{_OR_TABLE}"
        )
    return Ties(
        numbered(nodes), pairs[sources <= targets], True, ["METIS"], weighted=bool(weighted)
    )
