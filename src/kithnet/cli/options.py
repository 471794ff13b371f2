"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

Seed = Annotated[
    int | None, Parameter(help="Makes the run repeatable. Without it, one is drawn and shown.")
]
Json = Annotated[bool, Parameter(help="Print JSON instead of a table.", show_default=False)]
Workers = Annotated[
    int | None, Parameter(help="Threads to use; by default all cores. Results do not change.")
]
Scheduler = Annotated[
    str | None, Parameter(help="Run on the Dask cluster at this address: tcp://HOST:PORT.")
]
Report = Annotated[Path | None, Parameter(help="Also write an offline HTML page to this file.")]
Plot = Annotated[Path | None, Parameter(help="Also save the figures as PNG, SVG or PDF.")]
DrawReal = Annotated[
    bool,
    Parameter(
        help="Also draw the real network: its ties, without names. Think before passing that on.",
        show_default=False,
    ),
]
ModelKind = Annotated[
    Literal["replica", "growth"],
    Parameter(help="The faithful `replica`, or the paper's two-dial `growth`."),
]
