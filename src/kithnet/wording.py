"""Phrases that every floor's text shares."""

from typing import SupportsInt

_PLURALS = {"person": "people", "entry": "entries", "community": "communities"}


def count(number: SupportsInt, noun: str) -> str:
    """Such as `1 edge` or `1,200 edges`."""
    return f"{int(number):,} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"
