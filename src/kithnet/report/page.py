"""What a report says, apart from how it is written out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from kithnet.network import Origin
from kithnet.report.charts import Chart
from kithnet.report.drawing import Drawing
from kithnet.tables import Table

_MOST_INPUTS = 6


@dataclass(frozen=True)
class Tile:
    """A number set large beside the verdict."""

    label: str
    value: str
    remark: str = ""
    good: bool | None = None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """A verdict in plain words, and the tables that back it."""

    headline: str
    text: str
    good: bool | None = None
    tiles: Sequence[Tile] = ()
    tables: Sequence[Table] = ()


@dataclass(frozen=True, kw_only=True)
class Page:
    kind: str
    title: str
    findings: Sequence[Finding]
    drawings: Sequence[Drawing] = ()
    charts_title: str = "Figures"
    charts_guide: str = ""
    charts: Sequence[Chart] = ()
    record: Sequence[tuple[str, Sequence[str]]] = ()
    """How the result was made, as terms with their lines."""
    cites_paper: bool = True
    """Whether it speaks of the paper's measures, which its readers may not know."""


def reading_record(origins: Iterable[Origin]) -> tuple[str, list[str]]:
    """How the first few inputs were read."""
    read = [origin for origin in origins if origin.notes][:_MOST_INPUTS]
    lines = [f"{origin.name or 'Input'}: {'; '.join(origin.notes)}." for origin in read]
    return "How the input was read", lines
