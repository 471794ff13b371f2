"""Random streams: every draw descends from one recorded seed."""

import secrets

import numpy as np

from kithnet.checks import check_count
from kithnet.runtime.compiling import part

_SEED_LIMIT = 2**53  # JSON readers hold whole numbers exactly up to here


def resolve_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one that is short enough to type again."""
    return secrets.randbelow(10**9) if seed is None else check_count("seed", seed)


def stream(seed: int, *path: int) -> np.random.Generator:
    """The generator of the task at `path`, the same whichever worker runs it."""
    return np.random.Generator(np.random.SFC64(np.random.SeedSequence(seed, spawn_key=path)))


def child_seed(seed: int, *path: int) -> int:
    """A seed for the task at `path`, to hand to a function that takes `seed`."""
    return int(stream(seed, *path).integers(_SEED_LIMIT))


@part
def below(rng: np.random.Generator, limit: int) -> int:
    """A uniform whole number under `limit`; ten times as fast as `rng.integers` in a kernel."""
    return int(rng.random() * limit)
