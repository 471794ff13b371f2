"""The result of any process that starts small and may reach a large part of the network."""

from dataclasses import dataclass
from typing import Any, Self

from kithnet.arrays import Flags, Floats, Ints
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.record import Record
from kithnet.spreading.results import Runs
from kithnet.spreading.risk import Risk


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class OutbreakRuns(Runs):
    headline = ("final_share", "major", "major_final_share", "major_peak_share", "major_peak_time")

    final_size: Ints
    """The nodes ever reached, starters included."""
    peak: Ints
    """The most nodes that were spreading at once."""
    peak_time: Floats
    duration: Floats
    major: Flags
    """Whether the final size is at least `setting.major_size`."""
    risk: Risk | None
    """None for a model, whose networks have no node in common."""

    @classmethod
    def from_record(cls, record: Record, **more: Any) -> Self:
        major = record.column("size") >= record.setting.major_size
        # From one node most runs may die at once, and would flatten the curves.
        shown = major if record.setting.start.count == 1 else None
        return cls(
            setting=record.setting,
            curves=record.curves(
                *record.setting.process.levels, among=shown, kind="major outbreak"
            ),
            final_size=record.column("size"),
            peak=record.column("peak"),
            peak_time=record.column("peak_time"),
            duration=record.column("duration"),
            major=major,
            risk=record.risk(),
            **more,
        )

    def outcomes(self) -> dict[str, Outcome]:
        nodes, major = self.setting.nodes, self.major
        share = self.final_size / nodes
        return {
            "final_size": Outcome("Final size", self.final_size),
            "final_share": Outcome("Share reached", share, is_share=True),
            "peak": Outcome("Peak", self.peak),
            "peak_time": Outcome("Peak time", self.peak_time),
            "duration": Outcome("Duration", self.duration),
            "major": Outcome("Chance of a major outbreak", major),
            "major_final_share": Outcome("If major: share reached", share, major, True),
            "major_peak_share": Outcome("If major: share at peak", self.peak / nodes, major, True),
            "major_peak_time": Outcome("If major: peak time", self.peak_time, major),
            "major_duration": Outcome("If major: duration", self.duration, major),
        }

    def notes(self) -> list[str]:
        size = self.setting.major_size
        return [f"An outbreak is major if it reaches {size:,} nodes or more.", *super().notes()]
