"""The result of any process in which the starters' opinion competes with another."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from kithnet.arrays import Flags, Floats
from kithnet.spreading.estimates import Outcome
from kithnet.spreading.record import Record
from kithnet.spreading.results import Runs
from kithnet.spreading.risk import Risk


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class OpinionRuns(Runs):
    headline: ClassVar[tuple[str, ...]] = ("final_share", "duration")
    level: ClassVar[str] = "holding the opinion"

    final_share: Floats
    """The share of nodes that held the starters' opinion at the end."""
    duration: Floats
    timed_out: Flags
    risk: Risk | None
    """Each node's chance of holding that opinion at the end. None for a model."""

    @classmethod
    def from_record(cls, record: Record, **more: Any) -> Self:
        return cls(
            setting=record.setting,
            curves=record.curves(cls.level),
            final_share=record.share(cls.level),
            duration=record.column("duration"),
            timed_out=record.column("timed_out"),
            risk=record.risk(),
            **more,
        )

    def outcomes(self) -> dict[str, Outcome]:
        return {
            "final_share": Outcome("Share with the opinion", self.final_share, is_share=True),
            "duration": Outcome("Duration", self.duration),
        }
