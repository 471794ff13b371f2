"""A picture of a network, or of a part of a large one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from kithnet.comparison.sketches import Sketch
from kithnet.measures.communities import find_communities
from kithnet.report.charts import COLORS
from kithnet.report.layout import lay_out

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NODE_COLORS = (*COLORS, "#882255", "#332288", "#999933")
_MINOR = "#8d96a3"  # for the communities too small to earn a colour
_BETWEEN = "#9aa2ad"


@dataclass(frozen=True)
class Drawing:
    name: str
    sketch: Sketch

    @property
    def title(self) -> str:
        return self.name if self.sketch.is_whole else f"{self.name}, in part"

    @property
    def guide(self) -> str:
        part = self.sketch.part
        choice = "a random" if self.sketch.scattered else "a neighbourhood of"
        extent = (
            f"All {part.node_count:,} nodes and {part.edge_count:,} edges."
            if self.sketch.is_whole
            else f"Only a part is drawn: {choice} {part.node_count:,} of the "
            f"{self.sketch.nodes:,} nodes, with the {part.edge_count:,} edges among them."
        )
        return (
            f"{extent} Larger dots have more ties. Communities are pulled together, and the "
            "largest are coloured."
        )

    def draw(self, ax: Axes) -> None:
        part = self.sketch.part
        communities = find_communities(part)
        rank = np.argsort(np.argsort(-np.bincount(communities), kind="stable"))[communities]
        shade = np.minimum(rank, len(_NODE_COLORS))
        positions = lay_out(part, communities)
        fineness = np.clip(np.sqrt(400 / part.node_count), 0.5, 2.2)
        ends = shade[part.edges]
        edge_shade = np.where(ends[:, 0] == ends[:, 1], ends[:, 0], -1)
        ink = np.clip(np.sqrt(500 / max(part.edge_count, 1)), 0.25, 0.8)
        for index, color in enumerate((_BETWEEN, *_NODE_COLORS, _MINOR), -1):
            # One broken line a colour is far smaller, and quicker, than a line an edge.
            lines = np.full((np.count_nonzero(edge_shade == index), 3, 2), np.nan)
            lines[:, :2] = positions[part.edges[edge_shade == index]]
            width = fineness * (0.35 if index < 0 else 0.55)
            ax.plot(*lines.reshape(-1, 2).T, color=color, linewidth=width, alpha=ink, snap=False)
        # Likewise a few sizes of dot, each drawn once and reused.
        relative = np.maximum(part.degrees, 1) / max(part.mean_degree, 1)
        size = np.clip(np.log2(relative).round().astype(int), -2, 4)
        for step, index in np.unique(np.column_stack((size, shade)), axis=0):
            ax.plot(
                *positions[(size == step) & (shade == index)].T,
                "o",
                color=(*_NODE_COLORS, _MINOR)[index],
                markersize=fineness * 4.8 * 1.3**step,
                markeredgecolor="white",
                markeredgewidth=0.4 * fineness,
                clip_on=False,
            )
        ax.margins(0.03)
        ax.set_aspect("equal", adjustable="datalim")
        ax.set_axis_off()
