"""Each node's risk: the one part of a result that names people."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from kithnet.arrays import Floats
from kithnet.tables import Table, Tabular

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False, repr=False)
class Risk(Tabular):
    """For each node, the share of runs that affected it. Look one up with `risk[label]`."""

    values: Floats
    """By node number."""
    labels: NDArray[np.object_] | None

    def highest(self, count: int = 5) -> dict[str, float]:
        """The nodes most at risk, by their labels as text."""
        cut = np.sort(self.values)[-min(count, len(self.values))]
        nodes = np.flatnonzero(self.values >= cut)
        nodes = nodes[np.argsort(-self.values[nodes], kind="stable")[:count]]
        names = nodes if self.labels is None else self.labels[nodes]
        return dict(zip(map(str, names), self.values[nodes].tolist(), strict=True))

    def table(self, count: int = 5) -> Table:
        rows = [[name, f"{risk:.3f}"] for name, risk in self.highest(count).items()]
        return Table(header=["Most at risk", "Chance"], rows=rows)

    def frame(self) -> "pl.DataFrame":
        """Columns `node` and `risk`, the highest risk first."""
        import polars as pl

        labels = self.labels
        nodes = np.arange(len(self.values)) if labels is None else list(map(str, labels))
        frame = pl.DataFrame({"node": nodes, "risk": self.values})
        return frame.sort("risk", descending=True, maintain_order=True)

    @cached_property
    def _by_label(self) -> dict[Hashable, float]:
        labels = range(len(self.values)) if self.labels is None else self.labels
        return dict(zip(labels, self.values.tolist(), strict=True))

    def __getitem__(self, label: Hashable) -> float:
        return self._by_label[label]
