"""Sets of 512 bits that kernels hold in vector registers, on whatever processor they run.

Numba does not vectorise loops as short as eight words, so these few operations go straight to LLVM.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from kithnet.arrays import Words
from kithnet.runtime.cache_lines import empty_lines

WORDS = 8
BITS = 64 * WORDS

_VECTOR = ir.VectorType(ir.IntType(64), WORDS)


def allocate(count: int) -> Words:
    """Room for `count` sets, one a row, each on a cache line of its own. It is not cleared."""
    return empty_lines(count, np.uint64).reshape(count, WORDS)


class _SetType(types.Type):  # type: ignore[misc]
    pass


_SET = _SetType("BitSet")
register_model(_SetType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    sets = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(builder.bitcast(sets.data, _VECTOR.as_pointer()), [arguments[1]])


@intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, sets: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=8)

    return _SET(sets, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(_: Any, sets: Any, row: Any, members: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=8)

    return types.void(sets, types.intp, _SET), emit


@intrinsic  # type: ignore[untyped-decorator]
def nothing(_: Any) -> Any:
    return _SET(), lambda *_: ir.Constant(_VECTOR, None)


@intrinsic  # type: ignore[untyped-decorator]
def union(_: Any, first: Any, second: Any) -> Any:
    return _SET(_SET, _SET), lambda _, builder, __, sets: builder.or_(*sets)


@intrinsic  # type: ignore[untyped-decorator]
def intersection(_: Any, first: Any, second: Any) -> Any:
    return _SET(_SET, _SET), lambda _, builder, __, sets: builder.and_(*sets)


@intrinsic  # type: ignore[untyped-decorator]
def difference(_: Any, first: Any, second: Any) -> Any:
    return _SET(_SET, _SET), lambda _, builder, __, s: builder.and_(s[0], builder.not_(s[1]))


@intrinsic  # type: ignore[untyped-decorator]
def size(_: Any, members: Any) -> Any:
    def call(builder: Any, name: str, result: Any, vector: Any) -> Any:
        kind = ir.FunctionType(result, [_VECTOR])
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WORDS}i64")
        return builder.call(function, [vector])

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = call(builder, "ctpop", _VECTOR, arguments[0])
        return call(builder, "vector.reduce.add", _VECTOR.element, counts)

    return types.int64(_SET), emit
