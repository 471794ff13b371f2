"""One spelling for each person, however programs have written their address or number."""

import re
from decimal import Decimal
from unicodedata import normalize

from kithnet.errors import InputError
from kithnet.io.tabular.cells import ADDRESS, NO_VALUE, is_quoted, tidy
from kithnet.io.wording import quoted
from kithnet.wording import count

GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,.' ][0-9]{3})+")

_MAX_ADDRESS = 1000  # characters; a longer text is no address, and is not searched for one
_ADDRESS = re.compile(ADDRESS)
_ONE_ADDRESS = re.compile(
    rf"""(?:[^<>]*<\s*|[^<>@\[]*\[|')?(?i:mailto:|smtp:)?({ADDRESS})(?:\s*[>\]']|\s*\([^()]*\))?"""
)
_MAILBOX = re.compile(r'(?:"[^"]*"|\([^()]*\)|<[^<>]*>|[^,;|\n])*[,;|\n]?')
_PHONE = re.compile(r"\+(?:[ ()-]{0,2}[0-9]){8,15}")
_EXCHANGE = re.compile(r"(?i)/o=[^;]*/cn=[^;]*")  # Outlook's address of a colleague
_WHOLE = re.compile(r"-?(?:0|[1-9][0-9]*)")
_FLOAT = re.compile(r"-?(?:(?:0|[1-9][0-9]*)(?:\.0+|,00?)|[0-9](?:\.[0-9]+)?[eE]\+[0-9]{1,2})")
_NOBODY = re.compile(r"#N/A|#(?:REF|VALUE|NULL)!|#NAME\?|\\N|(?i:undisclosed[- ]recipients: ?;)")
_PLACEHOLDERS = {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "-", "."}
_UNREMARKABLE = bytes(range(ord("a"), ord("z") + 1)) + b"0123456789_-+/.@"


def are_standard(cells: list[str]) -> bool:
    """A quick look, true for most large files, that spares a closer one at each cell."""
    joined = "\0".join(cells).encode()
    rest = joined.translate(None, _UNREMARKABLE)
    if b"@" not in joined:
        rest = rest.translate(None, b" ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    floats = b"." in joined and re.search(rb"\.0+(?:\0|$)", joined)
    signs = b"+" in joined and re.search(rb"[eE]\+|\+[0-9]+[ -]", joined)
    blanks = not {"", *_PLACEHOLDERS}.isdisjoint(cells)
    return len(rest) == len(cells) - 1 and not (floats or signs or blanks)


def standardized(cells: list[str], notes: list[str]) -> list[str]:
    """Each distinct cell in its standard spelling, or empty if it names nobody."""
    texts = _whole_numbers(_without_placeholders(cells, notes), notes)
    names = [one_person(text) for text in texts]
    if respelled := sum(name != text for name, text in zip(names, texts, strict=True)):
        notes.append(
            f"reduced {count(respelled, 'spelling')} to the address in lower case "
            "or the bare phone number"
        )
    return names


def one_person(text: str) -> str:
    """An address without display name or capitals, a phone number without gaps, or the text."""
    if len(text) > _MAX_ADDRESS:
        return text
    if text[:1] == "+" and _PHONE.fullmatch(text):
        return re.sub("[ ()-]", "", text)
    if text[:1] == "/" and _EXCHANGE.fullmatch(text):
        return text.lower()
    if "@" not in text or not (match := _ONE_ADDRESS.fullmatch(text)):
        return text
    is_list = ";" in text.split('"')[0] or (text.count("@") > 1 and len(_mailboxes(text)) > 1)
    return text if is_list else match[1].lower()


def addresses(text: str) -> list[str]:
    """The people in a list of e-mail addresses, or nobody if the text is no such list."""
    boxes = _mailboxes(text) if "@" in text and not _is_address(text) else []
    is_list = any(_ONE_ADDRESS.fullmatch(box[:_MAX_ADDRESS]) for box in boxes)
    return [one_person(box) for box in boxes] if is_list else []


def doubts(labels: list[str]) -> list[str]:
    """Notes on names that were taken as they stand, though the user may not have meant that."""
    joined, notes = "\0".join(labels) + "\0", []
    folded = normalize("NFKC", joined.replace(".\0", "\0").replace("\u2019", "'")).casefold()
    if folded != joined and (twins := len(labels) - len(set(folded[:-1].split("\0")))):
        notes.append(
            f"kept {count(twins, 'name')} apart from another that differs only in letter case, "
            "the shape of a character or a final period"
        )
    mostly_numbers = sum(map(str.isdigit, labels[:1000])) > 0.6 * len(labels[:1000])
    if mostly_numbers and joined.encode().translate(None, b"\0-0123456789"):
        words = sum(not label.lstrip("-").isdigit() for label in labels)
        notes.append(f"took {count(words, 'word')} among numeric ids for names too")
    return notes


def _mailboxes(text: str) -> list[str]:
    """The entries of an address list.

    `email.utils` knows no semicolons, nor that mail programs leave `Moss, Ada <a@b.org>` unquoted.
    """
    boxes: list[str] = []
    surname = False
    for piece in _MAILBOX.findall(text):
        box = piece.rstrip(",;|\n").strip()
        if surname and box.endswith(">") and box[0] not in '<"':
            boxes.pop()
        surname = bool(box) and piece.endswith(",") and "@" not in box
        if "<" not in box and all(map(_is_address, box.split())):
            boxes += box.split()
        else:
            boxes.append(box)
    return boxes


def _is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text[:_MAX_ADDRESS]) is not None


def _without_placeholders(cells: list[str], notes: list[str]) -> list[str]:
    """The cells' text, with nothing for what programs put in place of a person.

    `NA` and `null` are names, except where no other cell could be one or lacks quotes.
    """
    texts = [tidy(cell) for cell in cells]
    texts = ["" if text[:1] in "#\\uU" and _NOBODY.fullmatch(text) else text for text in texts]
    if not (found := _PLACEHOLDERS.intersection(texts)):
        return texts
    rest = {c: text for c, text in zip(cells, texts, strict=True) if text and text not in found}
    if len(found) == 1 and len(rest) > 2:
        if all("@" in t[1:] or _WHOLE.fullmatch(t) or _FLOAT.fullmatch(t) for t in rest.values()):
            return ["" if text in found else text for text in texts]
        if "NA" in cells and all(map(is_quoted, rest)):  # as R writes
            return ["" if cell == "NA" else text for cell, text in zip(cells, texts, strict=True)]
    notes.append(
        f"took {count(len(found), 'word')} such as NA or NULL for a name; "
        "if it means nobody, --where can leave its rows out"
    )
    return texts


def _whole_numbers(texts: list[str], notes: list[str]) -> list[str]:
    """Undo what pandas, NumPy and Excel do to ids: `1200.0`, `1.2e+03` and `1,200` are 1200."""
    floats, known = {}, set(texts)
    for text in texts:
        if GROUPED.fullmatch(text) and (digits := re.sub(r"\D", "", text)) in known:
            floats[text] = Decimal(digits)
        elif _FLOAT.fullmatch(text) or (text.isdecimal() and not text.isascii()):
            floats[text] = Decimal(text.replace(",", "."))
        elif not (_WHOLE.fullmatch(text) or GROUPED.fullmatch(text) or NO_VALUE.fullmatch(text)):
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
    return [f"{floats[text]:.0f}" if text in floats else text for text in texts]
