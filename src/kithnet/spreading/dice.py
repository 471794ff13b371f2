"""Random draws inside a run.

They come from SplitMix64, whose state is one word. Unlike a NumPy generator it costs nothing to
seed, so each of a million short runs can have its own.
"""

import math

import numpy as np

from kithnet.arrays import Floats
from kithnet.runtime.compiling import part
from kithnet.spreading.state import Run, degree

_LAYERS = 256
_TAIL = 7.69711747013105  # where the tail must start for 256 layers to reach the top exactly


def _layer_widths() -> Floats:
    """Of the equal-area layers that cover exp(-x), from the bottom, which includes the tail."""
    widths, area = [_TAIL + 1, _TAIL], (_TAIL + 1) * math.exp(-_TAIL)
    while len(widths) < _LAYERS:
        widths.append(-math.log(math.exp(-widths[-1]) + area / widths[-1]))
    return np.array([*widths, 0.0])


_WIDTHS = _layer_widths()
_HEIGHTS = np.array([math.exp(-width) for width in _WIDTHS])


@part
def uniform(run: Run) -> float:
    return _fraction(_bits(run))


@part
def pick(run: Run, limit: int) -> int:
    return int(uniform(run) * limit)


@part
def random_neighbor(run: Run, node: int) -> int:
    return int(run.indices[run.indptr[node] + pick(run, degree(run, node))])


@part
def exponential(run: Run, rate: float) -> float:
    """By the ziggurat method: a logarithm would take a quarter of an epidemic's time."""
    if rate <= 0:
        return math.inf
    passed = 0.0
    while True:
        bits = _bits(run)
        layer = np.int64(bits & np.uint64(_LAYERS - 1))
        x = _fraction(bits) * float(_WIDTHS[layer])
        if x < _WIDTHS[layer + 1]:
            break
        if layer == 0:
            passed += _TAIL  # the tail is the whole curve again
            continue
        low, high = _HEIGHTS[layer], _HEIGHTS[layer + 1]
        if low + uniform(run) * (high - low) < math.exp(-x):
            break
    return (passed + x) / rate


@part
def _bits(run: Run) -> np.uint64:
    run.now.dice += np.uint64(0x9E3779B97F4A7C15)
    bits = run.now.dice
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.uint64(bits ^ bits >> np.uint64(31))


@part
def _fraction(bits: np.uint64) -> float:
    """From 0 to below 1, by the top 53 bits."""
    return float(np.int64(bits >> np.uint64(11))) * 2.0**-53
