"""Cache lines of 32-bit node numbers: searching one in a single instruction, and reading one."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from kithnet.runtime.instructions import address, intrinsic

WIDTH = 16  # 32-bit numbers in a cache line

widen = cast(Callable[[Any], int], np.int64)
"""In a kernel `int` keeps a number's width, and each width would compile every part again."""


@intrinsic
def count_in_line(_: Any, slots: Any, start: Any, value: Any) -> Any:
    """In a kernel: `(slots[start : start + WIDTH] == value).sum()`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(cgutils.int32_t, WIDTH)
        line = builder.load(address(context, builder, signature, arguments, vector), align=4)
        wanted = ir.Constant(vector, None)
        for lane in range(WIDTH):
            wanted = builder.insert_element(wanted, arguments[2], cgutils.int32_t(lane))
        equal = builder.icmp_signed("==", line, wanted)
        count = builder.ctpop(builder.bitcast(equal, ir.IntType(WIDTH)))
        return builder.zext(count, cgutils.intp_t)

    return types.intp(slots, types.intp, types.int32), emit
