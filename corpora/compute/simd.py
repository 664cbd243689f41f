"""Eight floats at a time or a whole register of them, and prefetching, for kernels.

numba vectorises a loop only behind run-time checks that cost more than a short row does. These
intrinsics say it outright, in portable LLVM vectors. Indices are flat and nothing is bounds-checked.
"""

import operator
from collections.abc import Callable
from math import ceil
from typing import Any

from llvmlite import ir
from numba.core import cgutils, codegen, config, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 8
# What numba compiles for, which also keys its cache. Without AVX-512, 16 lanes would run out of registers.
_FEATURES = vars(config)["CPU_FEATURES"]
WIDE_LANES = 16 if "+avx512f" in (codegen.get_host_cpu_features() if _FEATURES is None else _FEATURES) else 8
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_FAST = ("fast",)


def padded(width: int, lanes: int = LANES) -> int:
    return ceil(width / lanes) * lanes


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, count: int) -> None:
        super().__init__(f"Float32x{count}")
        self.count = count


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ir.VectorType(_FLOAT, numba_type.count))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, pointee: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), pointee.as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.Constant(ir.VectorType(_INT, len(order)), order))


def _declare(definition: Callable[..., Any]) -> Callable[..., Any]:
    declared: Callable[..., Any] = intrinsic(definition)
    return declared


def _loading(lanes: _Lanes) -> Callable[..., Any]:
    def load(_: Any, array: Any, index: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            vector = context.get_value_type(lanes)
            return builder.load(_address(context, builder, signature, arguments, vector), align=4)

        return lanes(array, types.intp), emit

    return _declare(load)


def _splatting(lanes: _Lanes) -> Callable[..., Any]:
    def splat(_: Any, number: Any) -> Any:
        """One number in every lane."""

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            empty = ir.Constant(context.get_value_type(lanes), None)
            first = builder.insert_element(empty, arguments[0], _INT(0))
            return _shuffle(builder, first, first, [0] * lanes.count)

        return lanes(types.float32), emit

    return _declare(splat)


# These make vectors. Everything else takes either width.
load, load_wide = _loading(_Lanes(LANES)), _loading(_Lanes(WIDE_LANES))
splat, splat_wide = _splatting(_Lanes(LANES)), _splatting(_Lanes(WIDE_LANES))


@_declare
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = arguments[2]
        builder.store(vector, _address(context, builder, signature, arguments, vector.type), align=4)

    return types.void(array, types.intp, value), emit


@_declare
def load_integer(_: Any, array: Any, index: Any) -> Any:
    """Eight bytes of a byte array as one number, the first byte lowest."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments, ir.IntType(64)), align=1)

    return types.uint64(array, types.intp), emit


@_declare
def total(_: Any, value: Any) -> Any:
    """The sum of the lanes, in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = arguments[0]
        step = value.count
        while step := step // 2:
            vector = builder.fadd(
                vector, _shuffle(builder, vector, vector, [lane ^ step for lane in range(value.count)])
            )
        return vector

    return value(value), emit


def _narrowed(builder: Any, vector: Any) -> Any:
    """Eight lanes with the same sum."""
    if vector.type.count == LANES:
        return vector
    halves = ([*range(start, start + LANES)] for start in (0, LANES))
    return builder.fadd(*(_shuffle(builder, vector, vector, half) for half in halves))


@_declare
def totals(_: Any, values: Any) -> Any:
    """For a tuple of up to eight vectors, the sum of each in one of eight lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vectors = [_narrowed(builder, vector) for vector in cgutils.unpack_tuple(builder, arguments[0])]
        vectors += [ir.Constant(vectors[0].type, None)] * (LANES - len(vectors))
        # Three rounds of pairwise adding, in the pattern of x86's horizontal add.
        neighbours = [0, 2, 8, 10, 4, 6, 12, 14], [1, 3, 9, 11, 5, 7, 13, 15]
        halves = [0, 1, 2, 3, 8, 9, 10, 11], [4, 5, 6, 7, 12, 13, 14, 15]
        for orders in (neighbours, neighbours, halves):
            pairs = zip(vectors[::2], vectors[1::2], strict=True)
            vectors = [builder.fadd(*(_shuffle(builder, *pair, order) for order in orders)) for pair in pairs]
        return vectors[0]

    return _Lanes(LANES)(values), emit


@_declare
def larger(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return left(left, left), emit


@_declare
def prefetch(_: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments, ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(function, [address, _INT(0), _INT(3), _INT(1)])  # read, keep close, data

    return types.void(array, types.intp), emit


def _arithmetic(symbol: Any, instruction: str) -> None:
    type_callable(symbol)(
        lambda _: lambda left, right: left if isinstance(left, _Lanes) and left == right else None
    )
    lower_builtin(symbol, _Lanes, _Lanes)(
        lambda context, builder, signature, arguments: getattr(builder, instruction)(*arguments, flags=_FAST)
    )


_arithmetic(operator.add, "fadd")
_arithmetic(operator.iadd, "fadd")
_arithmetic(operator.sub, "fsub")
_arithmetic(operator.mul, "fmul")
_arithmetic(operator.truediv, "fdiv")
