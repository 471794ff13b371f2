"""Arrays laid out in cache lines, and the machine instructions that make them fast."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kithnet.arrays import Ints

WIDTH = 16  # 32-bit numbers in a cache line


def empty_lines(count: int) -> Ints:
    """An unfilled flat array of `count` lines, which starts where a cache line does."""
    block = np.empty((count + 1) * WIDTH, np.int32)
    start = -block.ctypes.data // block.itemsize % WIDTH
    return block[start : start + count * WIDTH]


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, array: Any, index: Any) -> Any:
    """In a kernel: start loading `array[index]` into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(
            _address(context, builder, signature, arguments), cgutils.voidptr_t
        )
        hints = [cgutils.int32_t(hint) for hint in (0, 3, 1)]  # to read, in every cache, as data
        kind = ir.FunctionType(ir.VoidType(), [address.type] + [cgutils.int32_t] * 3)
        builder.call(
            cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0"),
            [address, *hints],
        )

    return types.void(array, types.intp), generate


@intrinsic  # type: ignore[untyped-decorator]
def count_in_line(typing: Any, lines: Any, start: Any, value: Any) -> Any:
    """In a kernel: `(lines[start : start + WIDTH] == value).sum()`, as one vector comparison."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(cgutils.int32_t, WIDTH)
        address = builder.bitcast(
            _address(context, builder, signature, arguments), vector.as_pointer()
        )
        wanted = ir.Constant(vector, None)
        for lane in range(WIDTH):
            wanted = builder.insert_element(wanted, arguments[2], cgutils.int32_t(lane))
        equal = builder.icmp_signed("==", builder.load(address, align=4), wanted)
        count = builder.ctpop(builder.bitcast(equal, ir.IntType(WIDTH)))
        return builder.zext(count, cgutils.intp_t)

    return types.intp(lines, types.intp, types.int32), generate


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where the item is that the second argument indexes in the first."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    return cgutils.get_item_pointer(context, builder, kind, array, [arguments[1]])
