"""Names for the kinds of array that kithnet passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Unsigned = NDArray[np.unsignedinteger[Any]]  # kernels index with these without a check for a minus
Words = NDArray[np.uint64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
