"""Sets of 512 bits that kernels hold in vector registers, on whatever processor they run.

Numba does not vectorise loops as short as eight words, so these few operations go straight to LLVM.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from kithnet.arrays import Words
from kithnet.runtime.cache_lines import empty_lines
from kithnet.runtime.instructions import address, call, intrinsic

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
    first_word = builder.mul(arguments[1], arguments[1].type(WORDS))
    return address(context, builder, signature, (arguments[0], first_word), _VECTOR)


@intrinsic
def load(_: Any, sets: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments), align=8)

    return _SET(sets, types.intp), emit


@intrinsic
def store(_: Any, sets: Any, row: Any, members: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments), align=8)

    return types.void(sets, types.intp, _SET), emit


@intrinsic
def nothing(_: Any) -> Any:
    return _SET(), lambda *_: ir.Constant(_VECTOR, None)


@intrinsic
def union(_: Any, first: Any, second: Any) -> Any:
    return _SET(_SET, _SET), lambda _, builder, __, sets: builder.or_(*sets)


@intrinsic
def intersection(_: Any, first: Any, second: Any) -> Any:
    return _SET(_SET, _SET), lambda _, builder, __, sets: builder.and_(*sets)


@intrinsic
def difference(_: Any, first: Any, second: Any) -> Any:
    return _SET(_SET, _SET), lambda _, builder, __, s: builder.and_(s[0], builder.not_(s[1]))


@intrinsic
def size(_: Any, members: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        counts = call(builder, f"llvm.ctpop.v{WORDS}i64", _VECTOR, arguments[0])
        return call(builder, f"llvm.vector.reduce.add.v{WORDS}i64", _VECTOR.element, counts)

    return types.int64(_SET), emit
