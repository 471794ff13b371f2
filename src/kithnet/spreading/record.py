"""What the engine recorded of all runs, before a process gives it names."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Flags, Floats, Ints
from kithnet.spreading.curves import Band, Curves
from kithnet.spreading.engine import TRACE_POINTS
from kithnet.spreading.results import Setting
from kithnet.spreading.risk import Risk
from kithnet.wording import count

_FEWEST_RUNS = 20  # for a band from 5% to 95% to mean anything


@dataclass(frozen=True, eq=False)
class Record:
    """The fields of `engine.Batch`, joined over batches."""

    setting: Setting
    endings: Any
    final_levels: Floats
    traces: Floats
    hits: Ints
    labels: NDArray[np.object_] | None

    def column(self, name: str) -> Any:
        """One field of `engine.ENDING`, or the last value of one level, for each run."""
        levels = self.setting.process.levels
        values = self.final_levels[:, levels.index(name)] if name in levels else self.endings[name]
        return np.ascontiguousarray(values)

    def share(self, level: str) -> Floats:
        return np.asarray(self.column(level) / self.setting.nodes)

    def risk(self) -> Risk | None:
        if self.setting.from_model:
            return None
        return Risk(self.hits / len(self.endings), self.labels)

    def curves(
        self, *names: str, unit: str | None = None, among: Flags | None = None, kind: str = "run"
    ) -> Curves:
        """Bands of these levels, over the runs `among` some of a `kind`, or if few are, over all.

        Levels without a `unit` count nodes, and become shares.
        """
        process = self.setting.process
        runs = np.arange(len(self.traces))
        if among is not None and np.count_nonzero(among[runs]) >= _FEWEST_RUNS:
            runs = runs[among[runs]]
        else:
            kind = "run"
        endings = self.endings[runs]
        step = max(endings["trace_step"].max(), process.in_steps)
        end = endings["duration"].max()
        times = step * np.arange(math.ceil(end / step) + 1)
        points = times / endings["trace_step"][:, None]
        ended = points >= endings["trace_points"][:, None]
        points = np.minimum(points, TRACE_POINTS - 1).astype(np.intp)

        def band(level: int) -> Band:
            traced = self.traces[runs[:, None], level, points]
            values = np.where(ended, self.final_levels[runs, level, None], traced)
            return Band.over(values if unit else values / self.setting.nodes)

        return Curves(
            times=np.minimum(times, end),
            bands={name: band(process.levels.index(name)) for name in names},
            time_unit=process.time_unit,
            unit=unit or "share of nodes",
            over=count(len(runs), kind),
        )
