"""Help for kernels that would otherwise wait on memory."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import DTypeLike, NDArray

from kithnet.runtime.instructions import address, call, intrinsic

_LINE_BYTES = 64


def empty_lines(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """An unfilled flat array that is exactly `count` cache lines."""
    block = np.empty((count + 1) * _LINE_BYTES, np.uint8)
    start = -block.ctypes.data % _LINE_BYTES
    return block[start : start + count * _LINE_BYTES].view(dtype)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """In a kernel: start loading `array.flat[index]`, without waiting. Any index is harmless."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        byte = address(context, builder, signature, arguments, cgutils.int8_t)
        hints = map(cgutils.int32_t, (0, 3, 1))  # to read, in every cache, as data
        call(builder, "llvm.prefetch.p0", ir.VoidType(), byte, *hints)

    return types.void(array, types.intp), emit
