"""GML, read by igraph."""

import math
import re

import numpy as np

from kithnet.io.draft import Draft
from kithnet.io.graphs.by_igraph import parse, with_entities, without_entities
from kithnet.io.limits import check_size
from kithnet.io.ties import Ties, best_labels

_SPECIAL = re.compile(r'[^ -~]|["&]')
_ID = re.compile(
    rb'"[^"]*+"|#.*|\b(?P<key>id|source|target|label)\s++(?P<value>"[^"]*+"|-?\d++(?![.eE]))'
)
_KEY = re.compile(rb'"[^"]*+"|#.*|(?<!\w)(?!(?:node|edge|source|target)\s)([A-Za-z_]\w*)')


def read(text: bytes) -> Ties:
    # igraph keeps eight bytes or more for every key in every node or edge, used there or not.
    check_size(8 * len(set(_KEY.findall(text))) * text.count(b"["), len(text))
    text, spelled = _with_small_ids(text)
    # igraph decodes only some entities. Shielded from it, all are decoded once, here.
    graph = parse("Read_GML", text.replace(b"&", b"&amp;"))
    notes, attributes = ["GML"], graph.vertex_attributes()
    ids = graph.vs["id"] if "id" in attributes else [math.nan] * graph.vcount()
    ids = [spelled[int(i)] if spelled and not math.isnan(i) else i for i in ids]
    key = next((key for key in ("label", "name") if key in attributes), None)
    may_be_empty = b'""' in text
    names = [_text(name, may_be_empty) for name in graph.vs[key]] if key else []
    labels = best_labels([_text(i) or f"node {n}" for n, i in enumerate(ids, 1)], names, notes)
    pairs = np.array(graph.get_edgelist(), np.int32).reshape(-1, 2)
    weighted = not {"weight", "value"}.isdisjoint(graph.edge_attributes())
    return Ties(labels, pairs, not graph.is_directed(), notes, weighted=weighted)


def _with_small_ids(text: bytes) -> tuple[bytes, list[str]]:
    """Number the ids if igraph would refuse or round one, and say what each number stands for."""
    if not re.search(rb'(?:id|label)\s++\d{10}|id\s++"', text):
        return text, []
    numbers: dict[bytes, int] = {}

    def respell(match: re.Match[bytes]) -> bytes:
        if not match["key"]:
            return match[0]
        value = match["value"].strip(b'"')
        if match["key"] == b"label":
            return b'label "%s"' % value
        return b"%s %d" % (match["key"], numbers.setdefault(value, len(numbers)))

    return _ID.sub(respell, text), [value.decode() for value in numbers]


def _text(value: str | float | None, may_be_empty: bool = False) -> str | None:
    """An attribute as text. igraph gives numbers as floats, and NaN or "" for none."""
    if isinstance(value, str):
        return without_entities(value) if value or may_be_empty else None
    return None if value is None or math.isnan(value) else f"{value:.17g}"


def write(draft: Draft) -> None:
    def spell(label: str) -> str:  # igraph knows these two only by name
        return with_entities(label, _SPECIAL).replace("&#34;", "&quot;").replace("&#38;", "&amp;")

    draft.write("graph [", f'  comment "{draft.remark}"', "  directed 0")
    draft.write_nodes('  node [ id {number} label "{label}" ]', draft.labels(spell))
    draft.write_edges("  edge [ source {source} target {target} ]")
    draft.write("]")
