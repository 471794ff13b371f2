"""Phrases that notes and errors share."""

from collections.abc import Iterable

from kithnet.arrays import Ints


def on_lines(lines: Ints) -> str:
    """Such as `line 3` or `lines 3, 8, 9, ...`."""
    first = ", ".join(map(str, lines[:3])) + (", ..." if len(lines) > 3 else "")
    return f"line{'s' * (len(lines) > 1)} {first}"


def quoted(text: str) -> str:
    """A value for an error message, which stays one short line whatever the value."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(values: Iterable[str], most: int = 12) -> str:
    shown = [quoted(value) for value in values]
    return ", ".join(shown[:most] + ["..."] * (len(shown) > most))


def first_line(error: BaseException) -> str:
    """The gist of a library's error."""
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__
