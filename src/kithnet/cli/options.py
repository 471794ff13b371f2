"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

Output = Annotated[Path, Parameter(alias="-o", allow_leading_hyphen=True)]
Nodes = Annotated[
    int | None,
    Parameter(help="The size of the samples, such as 5000 or 1e6; by default the original's."),
]
Scale = Annotated[
    float | None,
    Parameter(help="The size of the samples as a multiple of the original's, such as 10 or 0.5."),
]
Seed = Annotated[
    int | None, Parameter(help="Makes the run repeatable. Without it, one is drawn and shown.")
]
Json = Annotated[bool, Parameter(help="Print JSON instead of a table.", show_default=False)]
Workers = Annotated[
    int | None, Parameter(help="Threads to use; by default all cores. Results do not change.")
]
Scheduler = Annotated[
    str | None,
    Parameter(help="Run on the Dask cluster at tcp://HOST:PORT.", metavar="ADDRESS"),
]
Report = Annotated[Path | None, Parameter(help="Also write an offline report to this .html file.")]
Plot = Annotated[Path | None, Parameter(help="Also save the figures as .png, .svg or .pdf.")]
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
