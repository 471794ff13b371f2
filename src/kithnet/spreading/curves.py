"""The course of a process over time, as quantile bands over its runs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from kithnet.arrays import Floats

if TYPE_CHECKING:
    import polars as pl

QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95)


@dataclass(frozen=True, eq=False)
class Band:
    """One quantity at each time: its mean and quantiles over runs."""

    mean: Floats
    q05: Floats
    q25: Floats
    median: Floats
    q75: Floats
    q95: Floats

    @classmethod
    def over(cls, values: Floats) -> "Band":
        """From an array of runs by times."""
        ordered = np.sort(np.ascontiguousarray(values.T))  # several times as fast as np.quantile
        ranks = np.multiply(QUANTILES, len(values) - 1)
        below, above = (
            ordered[:, np.floor(ranks).astype(int)],
            ordered[:, np.ceil(ranks).astype(int)],
        )
        return cls(ordered.mean(axis=1), *(below + (above - below) * (ranks % 1)).T)


@dataclass(frozen=True, eq=False)
class Curves:
    times: Floats
    bands: dict[str, Band]
    """By the name of the quantity, the most telling first."""
    time_unit: str
    unit: str
    """What the values are, such as `share of nodes`."""
    over: str
    """The runs that the bands describe, such as `412 major outbreaks`."""

    def frame(self) -> "pl.DataFrame":
        """One row for each quantity at each time."""
        import polars as pl

        return pl.concat(
            pl.DataFrame({"quantity": name, "time": self.times, **vars(band)})
            for name, band in self.bands.items()
        )
