"""Mistakes on the command line, in words that say how to mend them."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from cyclopts import (
    App,
    Argument,
    ArgumentCollection,
    CoercionError,
    CycloptsError,
    MissingArgumentError,
    Token,
    UnknownCommandError,
    UnknownOptionError,
    UnusedCliTokensError,
)
from cyclopts.annotations import resolve_optional

from kithnet.errors import ParameterError

_WANTED = {int: "a whole number", float: "a number"}


def explained(error: CycloptsError) -> str:
    command = " ".join(["kithnet", *(error.command_chain or ())])
    see, left = f"see `{command} --help`", error.unused_tokens or []
    match error:
        case UnknownCommandError(app=App() as app):
            names = [name for name in app if not name.startswith("-")]
            hint = _guess(left[0], names) or f"choose from {', '.join(names)}"
            return (
                f"there is no {'process' if error.command_chain else 'command'} {left[0]!r}; {hint}"
            )
        case UnknownOptionError(token=token, argument_collection=options):
            typed = (token.keyword or token.value).partition("=")[0]
            hint = _guess(typed, (name for each in options for name in each.names)) or see
            return f"there is no option {typed}; {hint}"
        case UnusedCliTokensError():
            return f"{left[0]!r} is one argument too many; {see}"
        case MissingArgumentError(keyword=str(keyword)):
            return f"{keyword} needs a value; {see}"
        case MissingArgumentError(argument=Argument() as missing):
            return f"{' or '.join(missing.names)} is required; {see}"
        case CoercionError(token=Token() as token, argument=Argument() as known):
            if resolve_optional(known.hint) in _WANTED:
                return _not_a(resolve_optional(known.hint), token)
    return str(error)


def refuse_fractions(app: App, commands: Sequence[str], arguments: ArgumentCollection) -> None:
    """Cyclopts reads 1e6 as a whole number, but would also round 2.5 without a word."""
    whole = (each for each in arguments if resolve_optional(each.hint) is int)
    for token in (token for each in whole for token in each.tokens):
        try:
            fraction = float(token.value) % 1
        except ValueError:  # Cyclopts refuses that itself
            continue
        if fraction:
            raise ParameterError(_not_a(int, token))


def _not_a(kind: type, token: Token) -> str:
    return f"{token.keyword} takes {_WANTED[kind]}, not {token.value!r}"


def _guess(typed: str, names: Iterable[str]) -> str:
    """Leading hyphens would make any two options look alike."""
    bare = {name.lstrip("-"): name for name in names}
    close = get_close_matches(typed.lstrip("-").lower().replace("_", "-"), bare, 1, cutoff=0.75)
    return f"did you mean {bare[close[0]]}?" if close else ""
