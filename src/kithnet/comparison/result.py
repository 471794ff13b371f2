"""A real network beside others: each measure, and whether they are faithful."""

import statistics
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from kithnet.checks import check_choice
from kithnet.comparison import wording
from kithnet.comparison.criteria import CRITERIA, Condition, conditions, is_same_size
from kithnet.comparison.portraits import Portrait
from kithnet.models.base import Model
from kithnet.tables import Table

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, kw_only=True)
class Row:
    """One measure of the real network and of the others. None stands for undefined."""

    measure: str
    real: float | None
    mean: float | None
    spread: float | None
    """The standard deviation over the others, if there are several."""
    tolerance: float | None
    """The largest difference that counts as a match."""
    matched: bool | None
    """None if it is not judged: it changes with size, or is undefined on both sides."""
    values: tuple[float | None, ...]


@dataclass(frozen=True)
class Check:
    """How the mean fares on one condition of being faithful, at its worst measure."""

    label: str
    difference: str
    limit: str
    passed: bool


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The result of `compare`. Look a measure up by name: `comparison["clustering"].matched`."""

    real: Portrait
    others: tuple[Portrait, ...]
    model: Model | None = None
    """The model that the others were drawn from for this comparison."""

    @property
    def seed(self) -> int | None:
        """The seed that draws the model's samples again."""
        return self.others[0].origin.seed if self.model else None

    @property
    def unreached(self) -> list[str]:
        """The measures that the model aimed at and cannot reach."""
        return [aim.measure for aim in self.model.reached if not aim.met] if self.model else []

    @cached_property
    def same_size(self) -> bool:
        return all(is_same_size(self.real.nodes, other.nodes) for other in self.others)

    @cached_property
    def rows(self) -> dict[str, Row]:
        real, *others = (p.values | p.distances_from(self.real) for p in (self.real, *self.others))
        return {name: self._row(name, real[name], [o[name] for o in others]) for name in CRITERIA}

    @cached_property
    def checks(self) -> list[Check]:
        return [self._check(condition) for condition in conditions(self.same_size)]

    @cached_property
    def each_faithful(self) -> list[bool]:
        """Whether each of the others is faithful on its own."""
        required = conditions(self.same_size)
        return [
            all(
                condition.limit.holds(self.real.values[name], other.values[name])
                for condition in required
                for name in condition.measures
            )
            for other in self.others
        ]

    @property
    def faithful(self) -> bool:
        """The mean passes every check, and not by errors that cancel: most pass alone too."""
        typical = 2 * sum(self.each_faithful) > len(self.others)
        return typical and all(check.passed for check in self.checks)

    @property
    def verdict(self) -> str:
        return f"{wording.headline(self)}. {wording.explanation(self)}"

    @property
    def shortfalls(self) -> list[str]:
        """Where samples fell short of their model."""
        return [
            f"Sample {place} fell short of its model: {shortfall.removesuffix('.')}."
            for place, other in enumerate(self.others, 1)
            for shortfall in other.origin.shortfalls
        ]

    @property
    def is_synthetic(self) -> bool:
        """Whether kithnet drew all the others."""
        return all(other.is_synthetic for other in self.others)

    def table(self) -> Table:
        return wording.table(self)

    def frame(self) -> "pl.DataFrame":
        """One row a measure."""
        import polars as pl

        numbers = dict.fromkeys(("real", "mean", "spread", "tolerance"), pl.Float64)
        schema = {"measure": pl.String, **numbers, "matched": pl.Boolean}
        return pl.from_dicts([asdict(row) for row in self.rows.values()], schema)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "real": self.real.origin.name,
            "others": [
                {"name": other.origin.name, "seed": other.origin.seed, "faithful": faithful}
                for other, faithful in zip(self.others, self.each_faithful, strict=True)
            ],
            "model": self.model and self.model.kind,
            "seed": self.seed,
            "same_size": self.same_size,
            "faithful": self.faithful,
            "verdict": self.verdict,
            "unreached": self.unreached,
            "shortfalls": self.shortfalls,
            "measures": {name: asdict(row) for name, row in self.rows.items()},
        }

    def __getitem__(self, measure: str) -> Row:
        return self.rows[check_choice("measure", measure, CRITERIA)]

    def __repr__(self) -> str:
        return f"{self.table()}\n\n{wording.wrapped(self.verdict)}"

    def _repr_html_(self) -> str:
        return f"{self.table()._repr_html_()}\n<p><b>{self.verdict}</b></p>"

    def _row(self, name: str, real: float | None, values: list[float | None]) -> Row:
        criterion = CRITERIA[name]
        defined = [value for value in values if value is not None]
        mean = statistics.mean(defined) if defined else None  # exact, so equal counts stay whole
        judged = (self.same_size or criterion.size_free) and (real, mean) != (None, None)
        return Row(
            measure=name,
            real=real,
            mean=mean,
            spread=statistics.stdev(defined) if len(defined) > 1 else None,
            tolerance=criterion.limit.width(real) if judged and real is not None else None,
            matched=criterion.limit.holds(real, mean) if judged else None,
            values=tuple(values),
        )

    def _check(self, condition: Condition) -> Check:
        pairs = [(self[name].real or 0, self[name].mean or 0) for name in condition.measures]
        (real, mean), limit = max(pairs, key=lambda pair: abs(pair[1] - pair[0])), condition.limit
        difference = limit.difference_text(real, mean)
        return Check(condition.label, difference, limit.text(real), limit.holds(real, mean))
