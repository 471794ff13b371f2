"""What every reader finds, and how that becomes a network."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.errors import InputError, ParameterError
from kithnet.io.wording import quoted
from kithnet.network import Network, Origin
from kithnet.wording import count


@dataclass
class Ties:
    """Who is tied to whom as a file has it, with repeats, loops and direction."""

    labels: list[str]
    """Distinct names, in any order."""
    pairs: Ints
    """(m, 2) positions in `labels`."""
    undirected: bool | Flags = False
    """Whether the file says that its ties, or which of them, have no direction."""
    notes: list[str] = field(default_factory=list)
    noun: str = "edge"
    """What one pair is called in notes."""
    weighted: bool = False


def numbered(nodes: int, first: int = 1) -> list[str]:
    """Labels for a format that only numbers its nodes."""
    return list(map(str, range(first, first + nodes)))


def best_labels(ids: list[str], names: Sequence[str | None], notes: list[str]) -> list[str]:
    """The names if they tell all nodes apart, and the ids otherwise."""
    if repeated := [node for node, times in Counter(ids).items() if times > 1]:
        raise InputError(f"two nodes have the id {quoted(repeated[0])}")
    if len(names) < len(ids) or not any(name is not None for name in names):
        return ids
    labels = [node if name is None else name for node, name in zip(ids, names, strict=True)]
    if len(set(labels)) == len(labels):
        return labels
    notes.append("labelled the nodes by their ids, since some share a name")
    return ids


def build_network(
    ties: Ties, origin: Origin, *, mutual: bool, min_messages: int, largest_component: bool
) -> Network:
    """Number the nodes by label, keep the ties that the options ask for, and count the rest."""
    notes, pairs = ties.notes, ties.pairs
    loops = int(np.count_nonzero(pairs[:, 0] == pairs[:, 1]))
    if len(pairs) == loops:
        raise InputError("the file has no edges" + " between two different nodes" * bool(loops))
    if mutual and np.all(ties.undirected):
        raise ParameterError(
            f"--mutual needs direction, and {origin.name} says that it is undirected"
        )
    if ties.weighted:
        notes.append("dropped the weights" + "; --min-messages counts rows" * (min_messages > 1))
    if loops:
        notes.append(f"left out {count(loops, ties.noun)} from a node to itself")

    order = _label_order(ties.labels)
    labels = np.fromiter(ties.labels, object, len(order))[order]
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order))
    for start in range(0, len(pairs), 2**18):  # in place, since the pairs are most of the memory
        pairs[start : start + 2**18] = number.take(pairs[start : start + 2**18])

    if mutual or min_messages > 1:
        strong = _strong_ties(pairs, ties.undirected, mutual, min_messages, notes)
        network = Network.from_edges(strong, labels=labels)
        network = network.subnetwork(network.degrees > 0)
        if untied := len(labels) - network.node_count:
            notes.append(f"left out {count(untied, 'person')} with no such tie")
    else:
        network = Network.from_edges(pairs, labels=labels)
        if not np.all(ties.undirected):
            notes.append("dropped direction: a tie either way links two nodes")
        if merged := len(pairs) - loops - network.edge_count:
            notes.append(
                f"merged {count(merged, ties.noun)} with others between the same two nodes"
            )
    if largest_component:
        whole, network = network, network.largest_component()
        if outside := whole.node_count - network.node_count:
            notes.append(f"left out {count(outside, 'node')} outside the largest component")
    notes.append(f"{count(network.node_count, 'node')} and {count(network.edge_count, 'edge')}")
    return network.with_origin(replace(origin, notes=tuple(notes)))


def _label_order(labels: list[str]) -> Ints:
    """Numbers by value and names by code point, so that the order of the rows does not matter."""
    joined = "".join(labels).encode(errors="replace")
    if joined.isdigit():
        if max(map(len, labels)) < 19:  # a 1 in front keeps 007 and 7 apart
            return np.argsort(np.fromstring("1" + " 1".join(labels), np.uint64, sep=" "))
        labels = [f"{len(label):10}{label}" for label in labels]
    return np.array(sorted(range(len(labels)), key=labels.__getitem__), np.int64)


def _strong_ties(
    pairs: Ints, undirected: bool | Flags, mutual: bool, least: int, notes: list[str]
) -> Ints:
    """The pairs with `least` messages: each way if `mutual`, and otherwise in all."""
    if mutual and np.any(undirected):
        pairs = np.concatenate((pairs, pairs[undirected, ::-1]))
    senders, recipients = pairs[pairs[:, 0] != pairs[:, 1]].T
    arcs = np.minimum(senders, recipients).astype(np.int64) << 32
    arcs |= np.maximum(senders, recipients).astype(np.int64) << 1 | (senders > recipients)
    arcs.sort()
    firsts = np.flatnonzero(np.diff(arcs >> 1, prepend=-1))
    messages = np.diff(firsts, append=len(arcs))
    if mutual:
        back = np.add.reduceat(arcs & 1, firsts)
        messages = np.minimum(back, messages - back)
    if not messages.any():
        raise InputError("--mutual leaves no edge: no two people each wrote to the other")
    each_way = " each way" * mutual
    if messages.max() < least:
        raise InputError(
            f"--min-messages {least} leaves no edge: no pair has more than "
            f"{count(messages.max(), 'message')}{each_way}"
        )
    kept = arcs[firsts[messages >= least]]
    notes.append(
        f"kept the {len(kept):,} of {count(len(firsts), 'pair')} "
        f"with at least {count(least, 'message')}{each_way}"
    )
    return np.column_stack((kept >> 32, (kept & 0xFFFFFFFF) >> 1))
