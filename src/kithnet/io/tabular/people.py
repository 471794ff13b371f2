"""From the cells at the ends of edges to the people they name."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from kithnet.arrays import Flags, Ints
from kithnet.errors import InputError
from kithnet.io.tabular.cells import ADDRESS, NO_VALUE, tidy
from kithnet.io.wording import count, quoted

_ADDRESS = re.compile(ADDRESS)
_ONE_ADDRESS = re.compile(
    rf"""(?:[^<>]*<\s*|[^<>@\[]*\[|')?(?i:mailto:|smtp:)?({ADDRESS})(?:\s*[>\]']|\s*\([^()]*\))?"""
)
_MAILBOX = re.compile(r'(?:"[^"]*"|\([^()]*\)|<[^<>]*>|[^,;|\n])*[,;|\n]?')
_LIST = re.compile(r"""\[\s*(?:(?:'[^']*'|"[^"]*"|\d++)[,\s]*+)*+\]""")
_LIST_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|(\d+)""")
_WHOLE = re.compile(r"-?(?:0|[1-9][0-9]*)")
_FLOAT = re.compile(r"-?(?:(?:0|[1-9][0-9]*)(?:\.0+|,00?)|[0-9](?:\.[0-9]+)?[eE]\+[0-9]{1,2})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+")
_NOBODY = re.compile(r"#N/A|#(?:REF|VALUE|NULL)!|#NAME\?|\\N|(?i:undisclosed[- ]recipients: ?;)")
_MARKS = ";|\n,"  # between recipients, the surest first
_MARK = re.compile(f"[{_MARKS}]")
_MAX_ADDRESS = 1000  # characters; a longer text is no address, and is not searched for one
_UNREMARKABLE = bytes(range(ord("a"), ord("z") + 1)) + b"0123456789_-+/.@"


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
    if split is None and _are_plain(cells):
        return People.one_a_cell(cells)
    texts = _whole_numbers([_present(tidy(cell)) for cell in cells], notes)
    names = [one_person(text) for text in texts]
    if respelled := sum(name != text for name, text in zip(names, texts, strict=True)):
        notes.append(f"reduced {count(respelled, 'spelling')} to the e-mail address in lower case")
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


def one_person(text: str) -> str:
    """An e-mail address without display name or capitals; any other text as it is."""
    if "@" not in text or len(text) > _MAX_ADDRESS:
        return text
    match = _ONE_ADDRESS.fullmatch(text)
    if (
        not match
        or (text.count("@") > 1 and len(_mailboxes(text)) > 1)
        or ";" in text.split('"')[0]
    ):
        return text
    return match[1].lower()


def doubts(labels: list[str]) -> list[str]:
    """Notes on names that were taken as they stand, though the user may not have meant that."""
    joined, notes = "\0".join(labels) + "\0", []
    folded = normalize("NFKC", joined.replace(".\0", "\0")).casefold()
    if folded != joined and (twins := len(labels) - len(set(folded[:-1].split("\0")))):
        notes.append(
            f"kept {count(twins, 'name')} apart from another that differs only in letter case, "
            "character width or a final period"
        )
    mostly_numbers = sum(map(str.isdigit, labels[:1000])) > 0.6 * len(labels[:1000])
    if mostly_numbers and joined.encode().translate(None, b"\0-0123456789"):
        words = sum(not label.lstrip("-").isdigit() for label in labels)
        notes.append(f"took {count(words, 'word')} among numeric ids for names too")
    return notes


def _present(text: str) -> str:
    """Nothing, for what programs put in place of a person. `NA` and `null` may be names."""
    return "" if text[:1] in "#\\uU" and _NOBODY.fullmatch(text) else text


def _are_plain(cells: list[str]) -> bool:
    """A quick look, true for most large files, that spares a closer one at each cell."""
    joined = "\0".join(cells).encode()
    rest = joined.translate(None, _UNREMARKABLE)
    if b"@" not in joined:
        rest = rest.translate(None, b" ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    floats = b"." in joined and re.search(rb"\.0+(?:\0|$)", joined)
    exponents = b"+" in joined and re.search(rb"[eE]\+", joined)
    return len(rest) == len(cells) - 1 and "" not in cells and not floats and not exponents


def _whole_numbers(texts: list[str], notes: list[str]) -> list[str]:
    """Undo what pandas, NumPy and Excel do to ids: `1200.0`, `1.2e+03` and `1,200` are 1200."""
    floats, known = {}, set(texts)
    for text in texts:
        if _GROUPED.fullmatch(text) and (digits := re.sub(r"\D", "", text)) in known:
            floats[text] = Decimal(digits)
        elif _FLOAT.fullmatch(text) or (text.isdecimal() and not text.isascii()):
            floats[text] = Decimal(text.replace(",", "."))
        elif not (_WHOLE.fullmatch(text) or _GROUPED.fullmatch(text) or NO_VALUE.fullmatch(text)):
            return texts
    if not floats or any(value != value.to_integral_value() for value in floats.values()):
        return texts
    for text, value in floats.items():
        figures, short = len(value.as_tuple().digits), int(value.as_tuple().exponent) > 0
        if (short and figures > 2 and abs(value) >= 1e11) or abs(value) > 2**53:
            raise InputError(
                f"the id {quoted(text)} has lost digits by being saved as a number, which may "
                "have merged people; export the ids as text"
            )
    notes.append(f"read {count(len(floats), 'id')} such as 12.0 as whole numbers")
    return [f"{floats[t]:.0f}" if t in floats else "" if t == "nan" else t for t in texts]


def _splitter(
    names: list[str], senders: set[str], split: str | None, is_log: bool, notes: list[str]
) -> Callable[[str], list[str]]:
    """A function from a cell to its recipients."""
    if split is not None:
        marks = "" if split == "none" else split
        return lambda name: [name] if name in senders else _cut(name, marks)

    known = set(names)
    lists = [name for name in known - senders if _MARK.search(name) and "@" not in name]
    marks = ""
    for mark in _MARKS:
        cells = [_cut(name, mark) for name in lists if mark in name]
        if not cells or (mark == "," and marks) or any(mark in sender for sender in senders):
            continue
        numbers = all(part.isdigit() for parts in cells for part in parts)
        if mark == "," and all(_GROUPED.fullmatch(",".join(parts)) for parts in cells):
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

    def parts(name: str) -> list[str]:
        if name[:1] == "[" and _LIST.fullmatch(name):
            return [one_person("".join(item).strip()) for item in _LIST_ITEM.findall(name)]
        is_mail = "@" in name and _ADDRESS.fullmatch(name[:_MAX_ADDRESS]) is None
        if is_mail and _has_address(boxes := _mailboxes(name)):
            return [one_person(box) for box in boxes]
        if name in senders or not _MARK.search(name):
            return [name]
        pieces = _cut(name, marks)
        if len(pieces) == 1 and is_log and known.issuperset(listed := _cut(name, _MARKS)):
            return listed
        return pieces

    return parts


def _cut(text: str, marks: str) -> list[str]:
    pieces = re.split(f"[{re.escape(marks)}]", text) if marks else [text]
    return [one_person(piece.strip()) for piece in pieces if piece.strip()]


def _has_address(boxes: list[str]) -> bool:
    return any(_ONE_ADDRESS.fullmatch(box[:_MAX_ADDRESS]) for box in boxes)


def _mailboxes(text: str) -> list[str]:
    """The entries of an address list. Mail programs leave `Moss, Ada <a@b.org>` unquoted."""
    boxes: list[str] = []
    surname = False
    for piece in _MAILBOX.findall(text):
        box = piece.rstrip(",;|\n").strip()
        if surname and box.endswith(">") and box[0] not in '<"':
            boxes.pop()
        surname = bool(box) and piece.endswith(",") and "@" not in box
        if "<" not in box and all(_ADDRESS.fullmatch(word[:_MAX_ADDRESS]) for word in box.split()):
            boxes += box.split()
        else:
            boxes.append(box)
    return boxes
