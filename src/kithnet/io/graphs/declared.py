"""Formats that declare their nodes by id, then name those ids in edges."""

from dataclasses import dataclass, field

import numpy as np

from kithnet.io.tabular.cells import tidy
from kithnet.io.ties import Ties, best_labels
from kithnet.wording import count


@dataclass
class Declared:
    """Nodes and edges in the order that a parser meets them."""

    ids: list[str] = field(default_factory=list)
    names: list[str | None] = field(default_factory=list)
    ends: list[str] = field(default_factory=list)
    """Each edge's source and then its target."""
    undirected: list[bool] = field(default_factory=list)
    weighted: bool = False

    def ties(self, kind: str) -> Ties:
        """Label nodes by their names where ids only count them, and otherwise by their ids."""
        notes = [kind]
        number = {node: position for position, node in enumerate(self.ids)}
        strangers = [end for end in dict.fromkeys(self.ends) if end not in number]
        tidied = {tidy(node): position for node, position in number.items()} if strangers else {}
        undeclared = [end for end in strangers if tidy(end) not in tidied]
        number |= {end: tidied.get(tidy(end), -1) for end in strangers}
        number |= {end: position for position, end in enumerate(undeclared, len(self.ids))}
        ends = [number[end] for end in self.ends]
        if undeclared and self.ids:
            notes.append(f"added {count(len(undeclared), 'node')} that only edges name")
        counted = all(node.removeprefix("n").isdigit() for node in self.ids)
        names = self.names if counted else []
        labels = best_labels(self.ids + undeclared, [*names, *undeclared], notes)
        pairs = np.array(ends, np.int32).reshape(-1, 2)
        return Ties(
            labels, pairs, np.array(self.undirected, np.bool_), notes, weighted=self.weighted
        )
