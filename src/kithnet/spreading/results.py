"""What every process's result has: one value a run for each outcome, curves, and summaries."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from kithnet.spreading.curves import Curves
from kithnet.spreading.estimates import Estimate, Outcome, estimate
from kithnet.spreading.interventions import Intervention
from kithnet.spreading.starts import Start
from kithnet.tables import Table, Tabular, format_number
from kithnet.wording import count

if TYPE_CHECKING:
    import polars as pl

    from kithnet.spreading.process import Process


@dataclass(frozen=True, kw_only=True)
class Setting:
    """What was run."""

    process: Process[Any]
    source: str
    """The name of the network or model."""
    from_model: bool
    nodes: int
    start: Start
    intervention: Intervention | None
    runs: int
    draws: int | None
    """Run i had draw i modulo this of the network and intervention. None if neither is drawn."""
    major_size: int
    seed: int

    @property
    def groups(self) -> int:
        """The number of independent groups of runs."""
        return self.draws or self.runs

    def title(self) -> str:
        rates = ", ".join(
            f"{name.replace('_', ' ')} {value:g}" for name, value in asdict(self.process).items()
        )
        return f"{type(self.process).__name__} ({rates})"

    def method(self) -> str:
        start = f" from {self.start}" if self.start.count else ""
        draws = f", over {count(self.draws, 'draw')}" if self.draws else ""
        return f"{count(self.runs, 'run')}{start}{draws}; seed {self.seed}."


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Runs(Tabular):
    """The result of `spread`. Each array field of a subclass holds one value a run."""

    headline: ClassVar[tuple[str, ...]]
    """The outcomes by which scenarios are compared."""

    setting: Setting
    curves: Curves

    @abstractmethod
    def outcomes(self) -> dict[str, Outcome]:
        """What the summaries report, by name."""

    def notes(self) -> list[str]:
        """What a reader of the table needs to know."""
        stopped = np.count_nonzero(getattr(self, "timed_out", 0))
        if not stopped:
            return []
        return [
            f"{stopped:,} of {len(self):,} runs were still going at the time limit, "
            "and count as they stood then."
        ]

    @property
    def seed(self) -> int:
        return self.setting.seed

    def estimates(self) -> dict[str, Estimate]:
        """The mean of each outcome, with its 95% confidence interval."""
        return {
            name: estimate(outcome, self.setting.groups)
            for name, outcome in self.outcomes().items()
        }

    def frame(self) -> pl.DataFrame:
        """One row a run."""
        import polars as pl

        values = {field.name: getattr(self, field.name) for field in fields(self)}
        columns = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
        return pl.DataFrame({"run": np.arange(len(self)), **columns}, nan_to_null=True)

    def to_dict(self) -> dict[str, Any]:
        """The setting, summaries and curves, as `--json` prints them. It names no node."""
        setting, outcomes = self.setting, self.outcomes()
        return {
            "process": setting.process.name,
            "parameters": asdict(setting.process),
            "source": setting.source,
            "nodes": setting.nodes,
            "start": str(setting.start) if setting.start.count else None,
            "intervention": setting.intervention and str(setting.intervention),
            "runs": setting.runs,
            "draws": setting.draws,
            "seed": setting.seed,
            **{
                name: asdict(value) | _quantiles(outcomes[name])
                for name, value in self.estimates().items()
            },
            "notes": self.notes(),
            "curves": asdict(self.curves),
        }

    def table(self) -> Table:
        setting, rows = self.setting, []
        for outcome, value in zip(self.outcomes().values(), self.estimates().values(), strict=True):
            quantiles = [format_number(q, 3) for q in _quantiles(outcome).values()] or [""] * 3
            if len(outcome.counted):
                rows.append([outcome.label, *value.cells(), *quantiles])
        under = f", {setting.intervention}" if setting.intervention else ""
        return Table(
            title=f"{setting.title()} on {setting.source}, {setting.nodes:,} nodes{under}",
            header=["", "Mean", "95% interval", "5%", "Median", "95%"],
            rows=rows,
            footnotes=[setting.method(), *self.notes()],
        )

    def __len__(self) -> int:
        return self.setting.runs


def _quantiles(outcome: Outcome) -> dict[str, float]:
    if outcome.is_chance or not len(outcome.counted):
        return {}
    values = np.quantile(outcome.counted, [0.05, 0.5, 0.95], method="inverted_cdf")
    return dict(zip(("q05", "median", "q95"), values.tolist(), strict=True))
