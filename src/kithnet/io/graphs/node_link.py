"""JSON with lists of nodes and links, as d3, networkx, vis.js and Cytoscape write it.

networkx reads only its own dialect, and must be told which keys a file uses.
"""

import json
from typing import Any

from kithnet.errors import InputError
from kithnet.io.graphs.declared import Declared
from kithnet.io.ties import Ties

Record = dict[str, Any]

_UNKNOWN = "the JSON has neither nodes and links, nor records, nor each node's neighbours"


def parse(text: bytes) -> Any:
    """The document; or, if each line is one, the list of them."""
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return [json.loads(line) for line in text.splitlines() if line.strip()]
    except (ValueError, RecursionError) as error:
        raise InputError(f"the JSON is cut short or damaged: {error}") from error


def read(document: Any) -> Ties:
    if not isinstance(document, dict):
        raise InputError(_UNKNOWN)
    if not {"nodes", "links", "edges", "elements", "graph"} & document.keys():
        document = _from_neighbors(document)
    inner = document.get("elements", document.get("graph"))
    graph = document | inner if "nodes" not in document and isinstance(inner, dict) else document
    nodes = _entries(graph, "nodes")
    links = _entries(graph, "links") + _entries(graph, "edges")

    if len({"id" in node for node in nodes}) > 1:
        raise InputError("a node in the JSON has no id, though others have one")
    found = Declared()
    key = next((k for k in ("id", "key", "name", "label") if all(k in n for n in nodes)), None)
    found.ids = [_text(node[key]) if key else str(n) for n, node in enumerate(nodes)]
    found.names = [_name(node) for node in nodes]
    ends = [_end(link, *keys) for link in links for keys in (("source", "from"), ("target", "to"))]
    neighbors = graph.get("adjacency")
    if isinstance(neighbors, list):
        for node, others in zip(found.ids, neighbors, strict=False):
            for other in _entries({"adjacency": others}, "adjacency"):
                ends += node, _end(other, "id", "id")
    found.ends = [_text(end) for end in ends]
    # Older files count nodes by their place in the list, even if these have ids.
    by_place = all(type(end) is int and 0 <= end < len(nodes) for end in ends)
    if by_place and (key in ("name", "label") or not set(found.ids).issuperset(found.ends)):
        found.ends = [found.ids[end] for end in ends]
    by_graphology = isinstance(said := graph.get("options"), dict) and "undirected" in said.values()
    found.undirected = [graph.get("directed") is False or by_graphology] * (len(ends) // 2)
    found.weighted = any("weight" in link or "value" in link for link in links)
    return found.ties("node-link JSON")


def _from_neighbors(document: Record) -> Record:
    """Nodes and links from an object that gives each node's neighbours."""
    lists = list(document.values())
    flat = all(isinstance(others, dict | list) for others in lists) and not any(
        isinstance(other, dict | list) for others in lists for other in others
    )
    if not flat:
        raise InputError(_UNKNOWN)
    return {"nodes": list(document), "links": [[u, v] for u in document for v in document[u]]}


def _entries(graph: Record, key: str) -> list[Record]:
    """A list of objects, from whichever of its usual forms the file has."""
    entries = graph.get(key, [])
    if isinstance(entries, dict):
        entries = [(v if isinstance(v, dict) else {}) | {"id": k} for k, v in entries.items()]
    if not isinstance(entries, list):
        raise InputError(f"{key} must be a list in node-link JSON")
    return [_entry(entry) for entry in entries]


def _entry(entry: Any) -> Record:
    if isinstance(entry, dict):
        return entry | entry["data"] if isinstance(entry.get("data"), dict) else entry
    ends = zip(("source", "target"), entry, strict=False) if isinstance(entry, list) else ()
    return {"id": entry, **dict(ends)}


def _end(link: Record, key: str, other_key: str) -> Any:
    end = link.get(key, link.get(other_key))
    end = end.get("id", end.get("index")) if isinstance(end, dict) else end
    if end is None:
        raise InputError(f"a link in the JSON has no {key}")
    return end


def _name(node: Record) -> str | None:
    name = node.get("label", node.get("name"))
    return None if name is None else _text(name)


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).encode(errors="backslashreplace").decode()
