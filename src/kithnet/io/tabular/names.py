"""The usual names of columns."""

import re
import unicodedata
from collections.abc import Sequence

# Each family: words for the sender, words for the recipient, and whether it speaks of messages.
_FAMILIES = [
    ("source src sources", "target dst dest destination tgt trg targets sink", False),
    (
        "from sender senders author caller calling",
        "to recipient recipients receiver receivers addressee addressees rcpt callee called",
        True,
    ),
    ("origin orig", "destination dest", False),
    ("start", "end", False),
    ("ego", "alter alters", False),
    ("follower", "followee followed following", False),
    ("u", "v", False),
    ("i", "j", False),
    ("von absender", "an nach empfanger", True),
    ("de expediteur remitente remetente", "a para destinataire destinatario", True),
    ("1 a", "2 b", False),
    ("0", "1", False),
]
_NEED_A_NOUN = {"start", "1", "0", "a"}  # `node_1` and `start_id`, but not `1` or `start`
_NOUNS = re.compile(
    "(?:(?:u?id|address(?:es)?|addr|e?mail|number|no|phone|node|vertex|user|person|people|actor"
    "|member|employee|account|character|participant|author|friend|protein|name|screen|label)s?"
    "|[nvp]){0,3}"
)

_ATTRIBUTES = re.compile(
    r"(?:^| )(?:time|timestamp|ts|t|date|datetime|when|day|month|year|since|at|duration|weights?|w|"
    r"count|value|score|rating|sign|strength|freq|frequency|amount|size|length|distance|type|kind|"
    r"label|relation|relationship|subject|text|body|notes?|comments?|status|deleted|index|row|key)$"
    r"|^(?:edge |message |msg )?id$"
)
_WEIGHTS = re.compile(r"weights?|w|value|count|strength|rating")


def words(name: str) -> str:
    """A name in lower case, without accents and punctuation."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))


def usual_pairs(names: Sequence[str]) -> list[tuple[int, int]]:
    """The best (source, target) columns by name. More than one pair means a tie."""
    keys = [words(name[:40]).replace(" ", "") for name in names[:500]]
    sources, targets = _with_role(keys, 0), _with_role(keys, 1)
    ranked: dict[tuple[int, int], tuple[bool, bool, bool]] = {}
    for source, family, word, noun in sources:
        for target, other_family, _, other_noun in targets:
            matched = family == other_family and noun == other_noun
            fits = matched and bool(noun) if word in _NEED_A_NOUN else family == other_family
            if source != target and (fits or {family, other_family} == {0, 1}):
                weak = _FAMILIES[family][0] in ("u", "i") or word in _NEED_A_NOUN
                rank = family != other_family, weak, "name" in noun + other_noun or not matched
                ranked[source, target] = min(rank, ranked.get((source, target), rank))
    best = [pair for pair, rank in ranked.items() if rank == min(ranked.values())]
    return best or _twins([words(name[:40]) for name in names[:500]])


def speaks_of_messages(name: str) -> bool:
    """Whether a column of this name may list several recipients in a cell."""
    key = words(name[:40]).replace(" ", "")
    return key in ("cc", "bcc") or any(_FAMILIES[f][2] for _, f, _, _ in _with_role([key], 1))


def names_role(name: str, role: int) -> bool:
    """Whether the name alone says that this is the source (0) or the target (1)."""
    return any(f < 2 for _, f, _, _ in _with_role([words(name[:40]).replace(" ", "")], role))


def is_attribute(name: str) -> bool:
    """Whether the name is that of a time, a weight or the like, and so not of a person."""
    return _ATTRIBUTES.search(words(name)) is not None


def is_weight(name: str) -> bool:
    return _WEIGHTS.fullmatch(words(name)) is not None


def _twins(names: list[str]) -> list[tuple[int, int]]:
    """Columns such as `source_forum` and `target_forum`, whatever the noun."""
    return [
        (column, names.index(twin))
        for column, name in enumerate(names)
        for start, end in (("source ", "target "), ("from ", "to "), ("sender ", "recipient "))
        if name.startswith(start) and (twin := end + name.removeprefix(start)) in names
        if not is_attribute(name)
    ]


def _with_role(keys: list[str], role: int) -> list[tuple[int, int, str, str]]:
    """Each column whose name is a word for the role amid nouns: its family, word and nouns."""
    found = []
    for column, key in enumerate(keys):
        for family, both in enumerate(_FAMILIES):
            for word in str(both[role]).split():
                before, present, after = key.rpartition(word)
                if present and _NOUNS.fullmatch(before) and _NOUNS.fullmatch(after):
                    found.append((column, family, word, (before + after).removesuffix("s")))
    return found
