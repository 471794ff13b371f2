"""Matrix Market. It has no labels, so kithnet keeps them in comments.

SciPy's reader allocates whatever the header declares, and refuses comments among the entries.
"""

import json
import re
from contextlib import suppress

import numpy as np

from kithnet.errors import InputError
from kithnet.io.draft import Draft
from kithnet.io.graphs.numbers import are_counts, read_numbers
from kithnet.io.limits import check_declared
from kithnet.io.ties import Ties, numbered

_BANNER = re.compile(rb"(?i)\s*%+\s*MatrixMarket\s+matrix\s+(coordinate|array)\s+\w+\s+([\w-]+)")
_FROM_ZERO = "% kithnet numbers the nodes from zero"
_LABEL = "% kithnet label "


def read(text: bytes) -> Ties:
    if (banner := _BANNER.match(text)) is None:
        raise InputError(
            "a Matrix Market file starts with %%MatrixMarket matrix coordinate or array"
        )
    sparse, symmetry = banner[1].lower() == b"coordinate", banner[2].lower()
    values, widths, lines = read_numbers(text)
    if len(widths) == 0 or widths[0] != 2 + sparse or not are_counts(values[: widths[0]]):
        raise InputError("the line that gives the matrix's size is missing or damaged")
    nodes = check_declared(int(values[0]), text)
    if values[1] != nodes:
        raise InputError(f"a matrix must be square, not {nodes:,} by {values[1]:,.0f}")
    half = nodes * (nodes + (-1 if symmetry.startswith(b"skew") else 1)) // 2
    declared = int(values[2]) if sparse else nodes**2 if symmetry == b"general" else half
    if declared != len(widths) - 1:
        raise InputError(
            f"the header declares {declared:,} entries, and {len(widths) - 1:,} follow"
        )
    if declared == 0:
        raise InputError("the file has no edges")
    if len(odd := np.flatnonzero((widths[1:] != widths[1]) | (widths[1:] < 1 + sparse))):
        raise InputError(f"line {lines[odd[0] + 1]} has too few or too many numbers")

    entries = values[widths[0] :].reshape(declared, -1)
    if sparse:
        pairs, weights = entries[:, :2] - 1, entries[:, 2:]
        if not (are_counts(pairs) and pairs.max() < nodes):
            raise InputError(f"an entry lies outside the {nodes:,} rows and columns")
    else:  # column by column
        upper = -nodes if symmetry == b"general" else int(symmetry.startswith(b"skew"))
        pairs, weights = np.column_stack(np.triu_indices(nodes, upper)[::-1]), entries
    present = weights.any(axis=1) if weights.size else slice(None)
    ties = Ties(_labels(text, nodes), pairs[present].astype(np.int32), symmetry != b"general")
    ties.notes, ties.noun = ["Matrix Market"], "entry"
    ties.weighted = bool((weights[present] != 1).any())
    return ties


def _labels(text: bytes, nodes: int) -> list[str]:
    with suppress(ValueError):
        kept = re.findall(b"\n" + _LABEL.encode() + b'(".*")', text)
        labels = json.loads(b"[" + b",".join(kept) + b"]")
        if len(labels) == len(kept) == len(set(labels)) == nodes:
            return [str(label) for label in labels]
    return numbered(nodes, first=int(_FROM_ZERO.encode() not in text[:1000]))


def write(draft: Draft) -> None:
    nodes = draft.network.node_count
    draft.write("%%MatrixMarket matrix coordinate pattern symmetric", f"% {draft.remark}")
    labels = None if draft.network.labels is None else draft.labels()
    if labels is None or labels == numbered(nodes, first=0):
        draft.write(_FROM_ZERO)
    elif labels != numbered(nodes):
        draft.write_nodes(_LABEL + "{label}", [json.dumps(label) for label in labels])
        draft.notes.append(
            "Matrix Market has no labels; they are in comments that only kithnet reads"
        )
    draft.write(f"{nodes} {nodes} {draft.network.edge_count}")
    draft.write_edges("{target} {source}", first=1)
