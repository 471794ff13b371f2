"""Hsiao's growth model: preferential attachment, with a dial for triangles and one for hubs."""

from kithnet.models.growth.growing import grow
from kithnet.models.growth.model import GrowthModel

__all__ = ["GrowthModel", "grow"]
