"""The replica model: a compact profile of a network, from which look-alikes are annealed."""

from kithnet.models.replica.model import ReplicaModel

__all__ = ["ReplicaModel"]
