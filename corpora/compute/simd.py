"""Eight floats at a time, and prefetching, for kernels.

numba vectorises a loop only behind run-time checks that cost more than a short row does. These
intrinsics say it outright, in portable LLVM vectors. Indices are flat and nothing is bounds-checked.
"""

import operator
from collections.abc import Callable
from math import ceil
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)
_FAST = ("fast",)


def padded(width: int) -> int:
    return ceil(width / LANES) * LANES


class _Lanes(types.Type):  # type: ignore[misc]
    pass


_lanes = _Lanes("Float32x8")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), pointee.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INT, LANES), order))


def _declare(definition: Callable[..., Any]) -> Callable[..., Any]:
    declared: Callable[..., Any] = intrinsic(definition)
    return declared


@_declare
def load(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, _VECTOR), align=4)

    return _lanes(array, types.intp), emit


@_declare
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, _VECTOR), align=4)

    return types.void(array, types.intp, _lanes), emit


@_declare
def load_integer(_: Any, array: Any, index: Any) -> Any:
    """Eight bytes of a byte array as one number, the first byte lowest."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, ir.IntType(64)), align=1)

    return types.uint64(array, types.intp), emit


@_declare
def splat(_: Any, number: Any) -> Any:
    """One number in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, None), arguments[0], _INT(0))
        return _shuffle(builder, first, first, [0] * LANES)

    return _lanes(types.float32), emit


@_declare
def total(_: Any, value: Any) -> Any:
    """The sum of the lanes, in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        for step in (4, 2, 1):
            vector = builder.fadd(
                vector, _shuffle(builder, vector, vector, [lane ^ step for lane in range(LANES)])
            )
        return vector

    return _lanes(_lanes), emit


@_declare
def totals(_: Any, values: Any) -> Any:
    """For a tuple of up to eight vectors, the sum of each in a lane of its own."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vectors = cgutils.unpack_tuple(builder, arguments[0])
        vectors += [ir.Constant(_VECTOR, None)] * (LANES - len(vectors))
        # Three rounds of pairwise adding, in the pattern of x86's horizontal add.
        neighbours = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
        halves = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]
        for orders in (neighbours, neighbours, halves):
            pairs = zip(vectors[::2], vectors[1::2], strict=True)
            vectors = [builder.fadd(*(_shuffle(builder, *pair, order) for order in orders)) for pair in pairs]
        return vectors[0]

    return _lanes(values), emit


@_declare
def larger(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _lanes(_lanes, _lanes), emit


@_declare
def prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(0), _INT(3), _INT(1)])  # read, keep close, data

    return types.void(array, types.intp), emit


def _arithmetic(symbol: Any, instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda left, right: _lanes if left == right == _lanes else None)
    lower_builtin(symbol, _lanes, _lanes)(
        lambda context, builder, signature, arguments: getattr(builder, instruction)(*arguments, flags=_FAST)
    )


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")
