"""Cache lines of 32-bit node numbers: searching one in a single instruction, and reading one."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

WIDTH = 16  # 32-bit numbers in a cache line

widen = cast(Callable[[Any], int], np.int64)
"""In a kernel `int` keeps a number's width, and each width would compile every part again."""


@intrinsic  # type: ignore[untyped-decorator]
def count_in_line(typing: Any, slots: Any, start: Any, value: Any) -> Any:
    """In a kernel: `(slots[start : start + WIDTH] == value).sum()`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        vector = ir.VectorType(cgutils.int32_t, WIDTH)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), vector.as_pointer())
        wanted = ir.Constant(vector, None)
        for lane in range(WIDTH):
            wanted = builder.insert_element(wanted, arguments[2], cgutils.int32_t(lane))
        equal = builder.icmp_signed("==", builder.load(address, align=4), wanted)
        count = builder.ctpop(builder.bitcast(equal, ir.IntType(WIDTH)))
        return builder.zext(count, cgutils.intp_t)

    return types.intp(slots, types.intp, types.int32), generate
