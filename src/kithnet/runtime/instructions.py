"""Writing the few processor instructions that Numba has no name for, in LLVM's own terms."""

from collections.abc import Callable
from typing import Any, cast

import numba.extending
from llvmlite import ir
from numba.core import cgutils

intrinsic = cast(Callable[[Callable[..., Any]], Callable[..., Any]], numba.extending.intrinsic)
"""The function takes the types of a call, and returns its signature and the emitter of its code."""


def address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    """In an emitter: a pointer to a `kind` at `array.flat[index]`, the first two arguments."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), kind.as_pointer())


def call(builder: Any, name: str, result: Any, *operands: Any) -> Any:
    """In an emitter: call one of LLVM's built-in functions."""
    kind = ir.FunctionType(result, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)
