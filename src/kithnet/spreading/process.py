"""What the runner needs of a process."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from kithnet.checks import check_number
from kithnet.network import Network
from kithnet.spreading.engine import Batch
from kithnet.spreading.record import Record
from kithnet.spreading.results import Runs
from kithnet.spreading.starts import Initial
from kithnet.spreading.state import Run

Result = TypeVar("Result", bound=Runs, covariant=True)
Simulate = Callable[[Run, Batch, Any], None]


@dataclass(frozen=True, kw_only=True)
class Process(ABC, Generic[Result]):
    """A rule of spreading. Its fields, with their docstrings, are its command-line options.

    One that may never end has a field `time_limit`.
    """

    name: ClassVar[str]
    levels: ClassVar[tuple[str, ...]]
    """The names of what the process's `observe` writes."""
    probabilities: ClassVar[tuple[str, ...]] = ()
    """The fields that are at most 1."""
    signed: ClassVar[tuple[str, ...]] = ()
    """The fields that may be negative."""
    default_initial: ClassVar[Initial | None] = 1
    """Where runs start unless told; None if the process has no starting nodes."""
    default_runs: ClassVar[int] = 1000
    time_unit: ClassVar[str] = "time"
    in_steps: ClassVar[bool] = False
    """Whether events happen only at whole times."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            low = -math.inf if name in self.signed else 0
            check_number(name, value, low, 1 if name in self.probabilities else math.inf)

    @abstractmethod
    def prepare(self, network: Network) -> tuple[Simulate, Any]:
        """The kernel that calls `drive`, and its rule: parameters and working arrays."""

    @abstractmethod
    def result(self, record: Record) -> Result:
        """Name what the runs recorded."""
