"""Several networks, models or interventions side by side."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, Generic

from kithnet.errors import ParameterError
from kithnet.spreading.estimates import Estimate, difference
from kithnet.spreading.process import Result
from kithnet.tables import Table, Tabular

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False, repr=False)
class Scenarios(Tabular, Generic[Result]):
    """The result of `spread_scenarios`: each source under each intervention, in their order."""

    results: tuple[Result, ...]

    @property
    def names(self) -> list[str]:
        """What sets each scenario apart from the others."""
        settings = [runs.setting for runs in self]
        sources = [setting.source for setting in settings]
        actions = [str(setting.intervention or "no intervention") for setting in settings]
        if len(set(actions)) == 1:
            return sources
        if len(set(sources)) == 1:
            return actions
        return [f"{source}, {action}" for source, action in zip(sources, actions, strict=True)]

    def changes(self) -> list[dict[str, Estimate]]:
        """For each scenario, how far each outcome's mean is from its baseline's.

        The baseline is the first scenario of the same source; for that one, the first of all.
        """
        firsts: dict[str, Result] = {}
        changes = []
        for runs in self:
            first = firsts.setdefault(runs.setting.source, runs)
            base, groups = (self[0] if first is runs else first).outcomes(), runs.setting.groups
            outcomes = runs.outcomes().items()
            changes.append({name: difference(o, base[name], groups) for name, o in outcomes})
        return changes

    def frame(self) -> "pl.DataFrame":
        """One row a run of each scenario."""
        return self._stack([runs.frame() for runs in self])

    def curves_frame(self) -> "pl.DataFrame":
        return self._stack([runs.curves.frame() for runs in self])

    def risk_frame(self) -> "pl.DataFrame":
        """Each node's risk, in the scenarios that have one."""
        risks = [getattr(runs, "risk", None) for runs in self]
        if not any(risks):
            raise ParameterError("there is no risk by node for a model, or for this process")
        return self._stack([risk and risk.frame() for risk in risks])

    def _stack(self, frames: "list[pl.DataFrame | None]") -> "pl.DataFrame":
        import polars as pl

        named = (
            frame.select(pl.lit(name).alias("scenario"), pl.all())
            for name, frame in zip(self.names, frames, strict=True)
            if frame is not None
        )
        return pl.concat(named, how="vertical_relaxed")

    def to_dict(self) -> dict[str, Any]:
        return {
            "scenarios": [
                {"name": name, **runs.to_dict(), "change": {k: asdict(v) for k, v in by.items()}}
                for name, runs, by in zip(self.names, self, self.changes(), strict=True)
            ]
        }

    def table(self) -> Table:
        first, names = self[0], self.names
        estimates, changes = [runs.estimates() for runs in self], self.changes()
        outcomes, rows = first.outcomes(), []
        for outcome in first.headline:
            rows.append([outcomes[outcome].label])
            for place, name in enumerate(names):
                change = changes[place][outcome].cells(signed=True) if place else ("", "")
                rows.append([f"  {name}", *estimates[place][outcome].cells(), *change])
        setting, title = first.setting, first.setting.title()
        one_source = all(runs.setting.source == setting.source for runs in self)
        one_action = all(runs.setting.intervention == setting.intervention for runs in self)
        if one_source:
            title += f" on {setting.source}, {setting.nodes:,} nodes"
        if one_action and setting.intervention:
            title += f", {setting.intervention}"
        baseline = "Changes are from the first row"
        if not (one_source or one_action):
            baseline += " of the same network, and for that row from the first of all"
        return Table(
            title=title,
            header=["", "Mean", "95% interval", "Change", "95% interval"],
            rows=rows,
            footnotes=[*self._notes(), f"{baseline}."],
        )

    def _notes(self) -> list[str]:
        """Each note once, under the name of the source or scenario if it is not true of all."""
        told = [(runs.setting.source, [runs.setting.method(), *runs.notes()]) for runs in self]
        lines = []
        for name, (source, notes) in zip(self.names, told, strict=True):
            for note in notes:
                without = {other for other, theirs in told if note not in theirs}
                lines.append(
                    f"{name if source in without else source}: {note}" if without else note
                )
        return list(dict.fromkeys(lines))

    def __getitem__(self, place: int) -> Result:
        return self.results[place]

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __len__(self) -> int:
        return len(self.results)
