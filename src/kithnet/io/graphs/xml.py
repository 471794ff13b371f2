"""GraphML and GEXF.

igraph's GraphML reader garbles `&` in ids and drops nested graphs and each edge's own direction,
and networkx cannot read GEXF 1.3. Expat streams both, and lets us refuse entities.
"""

import re
from html import escape
from xml.parsers import expat

from kithnet.errors import InputError
from kithnet.io.draft import Draft
from kithnet.io.graphs.declared import Declared
from kithnet.io.ties import Ties
from kithnet.runtime import progress
from kithnet.wording import count

_BLOCK = 2**20
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NAME_KEYS = ("name", "label")


def read(content: bytes) -> Ties:
    """Read either format, from UTF-8 whatever the document says it once was."""
    reader, content = _Reader(), content.lstrip()
    try:
        with progress.track("Reading", len(content)) as advance:
            for start in range(0, len(content), _BLOCK):
                reader.parser.Parse(content[start : start + _BLOCK], False)
                advance(_BLOCK)
        reader.parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise InputError(f"the XML is cut short or damaged: {error}") from error
    return reader.found.ties(reader.kind)


class _Reader:
    def __init__(self) -> None:
        self.found = Declared()
        self.kind = ""
        self.parser = expat.ParserCreate("UTF-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._open
        self.parser.EndElementHandler = self._close
        self.parser.EntityDeclHandler = self.parser.AttlistDeclHandler = self._refuse_definition
        self._name_keys: set[str] = set()
        self._undirected = [False]  # the default of each open graph
        self._open_nodes: list[int] = []
        self._graphs = 0
        self._text: list[str] | None = None

    def _open(self, tag: str, attributes: dict[str, str]) -> None:
        tag, found = tag.rpartition(":")[2], self.found
        if not self.kind:
            if tag not in ("graphml", "gexf"):
                raise InputError(
                    f"this XML is neither GraphML nor GEXF: it starts with <{tag[:30]}>"
                )
            self.kind = "GraphML" if tag == "graphml" else "GEXF"
        elif tag == "edge":
            found.ends += self._required(attributes, "source"), self._required(attributes, "target")
            direction = attributes.get("directed", attributes.get("type"))
            own = direction in ("false", "0", "undirected", "mutual")
            found.undirected.append(self._undirected[-1] if direction is None else own)
            found.weighted |= "weight" in attributes
        elif tag == "node":
            self._open_nodes.append(len(found.ids))
            found.ids.append(self._required(attributes, "id"))
            found.names.append(attributes.get("label"))
        elif tag == "NodeLabel" or (tag == "data" and attributes.get("key") in self._name_keys):
            self._text = []
            self.parser.CharacterDataHandler = self._text.append
        elif tag == "key":
            name, scope = attributes.get("attr.name", "").lower(), attributes.get("for")
            found.weighted |= name == "weight" and scope != "node"
            if name in _NAME_KEYS and scope == "node":
                self._name_keys.add(attributes.get("id", ""))
        elif tag == "graph":
            self._graphs += len(self._undirected) == 1
            if self._graphs > 1:
                raise InputError("the file holds several graphs; save the one you want on its own")
            usual = "undirected" if self.kind == "GEXF" else "directed"
            default = attributes.get("edgedefault", attributes.get("defaultedgetype", usual))
            self._undirected.append(default != "directed")
        elif tag == "hyperedge":
            raise InputError(
                f"line {self.parser.CurrentLineNumber} has a hyperedge; edges need two ends"
            )

    def _close(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if self._text is not None:
            if self._open_nodes and self.found.names[self._open_nodes[-1]] is None:
                self.found.names[self._open_nodes[-1]] = "".join(self._text).strip() or None
            self._text = self.parser.CharacterDataHandler = None
        if tag == "node":
            self._open_nodes.pop()
        elif tag == "graph":
            self._undirected.pop()

    def _required(self, attributes: dict[str, str], name: str) -> str:
        if name not in attributes:
            raise InputError(
                f"a node or edge on line {self.parser.CurrentLineNumber} has no {name}"
            )
        return attributes[name]

    def _refuse_definition(self, *_: object) -> None:
        raise InputError("the XML defines entities or defaults, which could expand without limit")


def write_graphml(draft: Draft) -> None:
    labels = _labels(draft)
    draft.write(
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="comment" for="graph" attr.name="comment" attr.type="string"/>',
        '<key id="name" for="node" attr.name="name" attr.type="string"/>',
        '<graph edgedefault="undirected">',
        f'<data key="comment">{draft.remark}</data>',
    )
    draft.write_nodes('<node id="{label}"><data key="name">{label}</data></node>', labels)
    draft.write_edges('<edge source="{source}" target="{target}"/>', labels)
    draft.write("</graph>", "</graphml>")


def write_gexf(draft: Draft) -> None:
    """Write version 1.2, which both networkx and Gephi open."""
    labels = _labels(draft)
    draft.write(
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">',
        f"<meta><creator>kithnet</creator><description>{draft.remark}</description></meta>",
        '<graph mode="static" defaultedgetype="undirected">',
        "<nodes>",
    )
    draft.write_nodes('<node id="{label}" label="{label}"/>', labels)
    draft.write("</nodes>", "<edges>")
    draft.write_edges('<edge id="{number}" source="{source}" target="{target}"/>', labels)
    draft.write("</edges>", "</graph>", "</gexf>")


def _labels(draft: Draft) -> list[str]:
    changed = []

    def spell(label: str) -> str:
        if not label.isprintable():
            if _FORBIDDEN.search(label):
                changed.append(label)
                label = _FORBIDDEN.sub(lambda match: ascii(match[0])[1:-1], label)
            return re.sub("[\t\n\r]", lambda match: f"&#{ord(match[0])};", escape(label))
        return escape(label)

    labels = draft.labels(spell)
    if changed:
        draft.notes.append(
            f"XML cannot hold the control characters in {count(len(changed), 'label')}; "
            "they are spelled out, as in \\x01"
        )
    return labels
