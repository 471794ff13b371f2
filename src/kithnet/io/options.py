"""The choices that a caller makes about reading."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from kithnet.errors import ParameterError

Columns = str | int | Sequence[str | int]


@dataclass(frozen=True)
class TableOptions:
    """The options of `read` that mean something only for a table."""

    where: str | None = None
    source: str | int | None = None
    target: Columns | None = None
    header: bool | None = None
    split: str | None = None
    day_first: bool | None = None
    sheet: str | int | None = None

    def __post_init__(self) -> None:
        for name in ("where", "split"):
            if not isinstance(value := getattr(self, name), str | None):
                raise ParameterError(f"{name} must be text, not {value!r}")

    def with_ends_first(self) -> Self:
        """For formats that fix the layout: no header, and the ends in the first two columns."""
        if self.header or (self.source, self.target) != (None, None):
            return self
        return replace(self, source=1, target=2, header=False)

    def refuse_for(self, kind: str) -> None:
        """An option that would silently do nothing is a mistake."""
        for name in ("where", "source", "target", "split"):
            if getattr(self, name) is not None:
                raise ParameterError(f"--{name} is for tables of edges, not for {kind}")
