"""Pajek, read by igraph one kind of section at a time."""

import re
from collections import defaultdict

import numpy as np

from kithnet.errors import InputError
from kithnet.io.draft import Draft
from kithnet.io.graphs.by_igraph import parse, with_entities, without_entities
from kithnet.io.limits import check_declared
from kithnet.io.ties import Ties, best_labels, numbered

_SECTION = re.compile(rb"(?m)^[ \t]*\*([A-Za-z]+)(.*)")
_TIMES = re.compile(rb"(?m)\[[\d,*-]++\][ \t]*+$")  # when a node or edge exists
_EDGE_SECTIONS = (b"arcs", b"edges", b"arcslist", b"edgeslist", b"matrix")
_OTHER_SECTIONS = (b"network", b"vertices", b"partition", b"vector", b"permutation", b"cluster")
_SPECIAL = re.compile(r'["\\\0-\x1f]|&(?=#?\w+;)')


def read(text: bytes) -> Ties:
    """igraph gives a whole file one direction, so it gets each kind of section on its own."""
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    counts, nodes, sections = _sections(_TIMES.sub(b"", text))
    check_declared(counts[0], text)
    vertices = b"*Vertices %s\n" % b" ".join(b"%d" % count for count in counts)
    graph, notes = parse("Read_Pajek", vertices + nodes), ["Pajek"]
    names = graph.vs["name"] if "name" in graph.vertex_attributes() else []
    may_be_empty = b'""' in nodes
    names = [without_entities(name) if name or may_be_empty else None for name in names]
    labels = best_labels(numbered(counts[0]), names, notes)

    pairs, undirected, weighted = [np.empty((0, 2), np.int32)], [np.empty(0, np.bool_)], False
    for kind, rows in sections:
        graph = parse("Read_Pajek", b"%s*%s\n%s" % (vertices, kind, rows))
        pairs.append(np.array(graph.get_edgelist(), np.int32).reshape(-1, 2))
        undirected.append(np.full(graph.ecount(), kind.startswith(b"edges")))
        weighted |= "weight" in graph.edge_attributes() and set(graph.es["weight"]) != {1}
    return Ties(labels, np.concatenate(pairs), np.concatenate(undirected), notes, weighted=weighted)


def _sections(text: bytes) -> tuple[list[int], bytes, list[tuple[bytes, bytes]]]:
    """The counts after *Vertices, the lines of nodes, and the lines of each kind of edge."""
    _, *pieces = _SECTION.split(text)
    counts: list[int] = []
    nodes = b""
    edges = defaultdict(list)
    for position in range(0, len(pieces), 3):
        word, rest, rows = pieces[position : position + 3]
        kind, rows = word.lower(), re.sub(rb"(?m)^[ \t]*(%.*)?\n", b"", rows + b"\n")
        if kind == b"vertices" and not counts:
            counts = [int(n[:30]) for n in re.findall(rb"\d+", rest.partition(b"%")[0])]
            nodes = rows
        elif kind in _EDGE_SECTIONS:
            edges[kind].append(rows)
        elif kind == b"network" and counts:
            raise InputError("the file holds several networks; save the one you want on its own")
        elif kind not in _OTHER_SECTIONS:
            raise InputError(f"*{word[:30].decode()} is not a section of a Pajek network")
    if not 1 <= len(counts) <= 2:
        raise InputError("a Pajek file needs a line such as *Vertices 34")
    matrices = [(b"matrix", rows) for rows in edges.pop(b"matrix", []) if len(rows) >= counts[0]]
    return counts, nodes, [*matrices, *((kind, b"".join(rows)) for kind, rows in edges.items())]


def write(draft: Draft) -> None:
    labels = draft.labels(lambda label: with_entities(label, _SPECIAL))
    if any("&#" in label for label in labels):
        draft.notes.append(
            "Pajek labels cannot hold quotes, backslashes or line breaks; they are written as "
            "&#34; and the like, which kithnet decodes and other programs may not"
        )
    draft.write(f"*Network {draft.remark}", f"*Vertices {len(labels)}")
    draft.write_nodes('{number} "{label}"', labels, first=1)
    draft.write("*Edges")
    draft.write_edges("{source} {target}", first=1)
