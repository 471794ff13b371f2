"""From the cells at the ends of edges to the people they name."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.io.tabular.spellings import GROUPED, addresses, are_standard, one_person, standardized
from kithnet.wording import count

# Lists as JSON, Python, R and PostgreSQL print them.
_LIST = re.compile(r"(?s)\[(.*)\]|\{(.*)\}|c?\((.*)\)|frozenset\(\{(.*)\}\)")
_LITERALS = re.compile(r"""\s*+(?:(?:'[^']*'|"[^"]*"|\d++)[,\s]*+)*+""")
_LITERAL = re.compile(r"""'([^']*)'|"([^"]*)"|(\d+)""")
_MARKS = ";|\n,"  # between recipients, the surest first
_MARK = re.compile(f"[{_MARKS}]")


class People(NamedTuple):
    """Cell i names the `sizes[i]` people at `members[starts[i]:]`, as positions in `labels`."""

    labels: list[str]
    starts: Ints
    sizes: Ints
    members: Ints

    @classmethod
    def one_a_cell(cls, labels: list[str]) -> "People":
        numbers = np.arange(len(labels), dtype=np.int32)
        return cls(labels, numbers, np.ones_like(numbers), numbers)


def identify(
    cells: list[str], sends: Flags, split: str | None, is_log: bool, notes: list[str]
) -> People:
    """Who each distinct cell names. `sends` marks the cells that occur as a source.

    In a log (`is_log`), less evidence is needed to take a cell for a list of recipients.
    """
    if split is None and are_standard(cells):
        return People.one_a_cell(cells)
    names = standardized(cells, notes)
    senders = {name for name, is_sender in zip(names, sends.tolist(), strict=True) if is_sender}
    parts = _splitter(names, senders, split, is_log, notes)

    number: dict[str, int] = {}
    members: list[int] = []
    ends = [0]
    for name in names:
        group = [number.setdefault(part, len(number)) for part in parts(name) if part]
        members += group if len(group) < 2 else dict.fromkeys(group)
        ends.append(len(members))
    bounds = np.array(ends, np.int32)
    return People(list(number), bounds[:-1], np.diff(bounds), np.array([*members, 0], np.int32))


def _splitter(
    names: list[str], senders: set[str], split: str | None, is_log: bool, notes: list[str]
) -> Callable[[str], list[str]]:
    """A function from a cell to its recipients."""
    if split is not None:
        marks = "" if split == "none" else split
        return lambda name: [name] if name in senders else _cut(name, marks)

    known = set(names)
    listed = {name: items for name in known if (items := _items(name, known, is_log)) is not None}
    if any(len(listed[name]) > 1 for name in senders & listed.keys()):
        listed = {}  # a node may be called (0, 1)
    marks = _list_marks(known - listed.keys(), senders, is_log, notes)

    def parts(name: str) -> list[str]:
        if name in listed:
            return listed[name]
        if people := addresses(name):
            return people
        if name in senders or not _MARK.search(name):
            return [name]
        pieces = _cut(name, marks)
        if len(pieces) == 1 and is_log and known.issuperset(finest := _cut(name, _MARKS)):
            return finest
        return pieces

    return parts


def _items(name: str, known: set[str], is_log: bool) -> list[str] | None:
    """The people in a cell that is a list in brackets, as `[deleted]` is not."""
    if not (match := _LIST.fullmatch(name)) or not (is_log or name[0] == "["):
        return None
    inside = "".join(match.groups(""))
    if _LITERALS.fullmatch(inside):
        return [one_person("".join(item).strip()) for item in _LITERAL.findall(inside)]
    if is_log and (inside in known or "," in inside or "@" in inside):
        return addresses(inside) or _cut(inside, ",")
    return None


def _list_marks(known: set[str], senders: set[str], is_log: bool, notes: list[str]) -> str:
    """The characters that the file shows to stand between recipients."""
    lists = [name for name in known - senders if _MARK.search(name) and "@" not in name]
    marks = ""
    for mark in _MARKS:
        cells = [_cut(name, mark) for name in lists if mark in name]
        if not cells or (mark == "," and marks) or any(mark in sender for sender in senders):
            continue
        numbers = all(part.isdigit() for parts in cells for part in parts)
        if mark == "," and all(GROUPED.fullmatch(",".join(parts)) for parts in cells):
            numbers = is_log = False  # 1,404 is two people only if both are known
        evidence = any if is_log else all
        familiar = any(len(p) > 1 and evidence(part in known for part in p) for p in cells)
        if familiar or (is_log and mark != ",") or (numbers and (is_log or mark != ",")):
            marks += mark
        elif is_log:
            notes.append(
                f"took {count(len(cells), 'recipient cell')} with a comma for one name each; "
                "--split , takes them for lists"
            )
    return marks


def _cut(text: str, marks: str) -> list[str]:
    pieces = re.split(f"[{re.escape(marks)}]", text) if marks else [text]
    return [one_person(piece.strip()) for piece in pieces if piece.strip()]
