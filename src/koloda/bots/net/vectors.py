"""The loops of a small neural net, written for the processor's vector registers.

Numba's own loops keep their sums in memory, and vectorise only some of the time. All of these
round alike on every processor.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES = 32  # floats at a time; a row's width is a multiple of this
_WHOLE_LANES = 256  # 16-bit sums that are kept in registers at once
_BYTE, _SHORT, _FLOAT = ir.IntType(8), ir.IntType(16), ir.FloatType()
_VECTOR = ir.VectorType(_FLOAT, _LANES)
_INDEX = cgutils.intp_t


def _vector_at(builder: Any, items: Any, offset: Any, vector: Any) -> Any:
    return builder.bitcast(builder.gep(items, [offset]), vector.as_pointer())


def _load(builder: Any, items: Any, offset: int, vector: Any = _VECTOR) -> Any:
    return builder.load(_vector_at(builder, items, _INDEX(offset), vector), align=1)


def _store(builder: Any, value: Any, items: Any, offset: int) -> None:
    builder.store(value, _vector_at(builder, items, _INDEX(offset), value.type), align=1)


def _spread(builder: Any, value: Any, lanes: int = _LANES) -> Any:
    vector = ir.VectorType(value.type, lanes)
    first = builder.insert_element(vector(ir.Undefined), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, lanes)(None))


def _item(builder: Any, items: Any, at: Any) -> Any:
    return builder.load(builder.gep(items, [at]))


def _row(builder: Any, matrix: Any, rows: Any, at: Any, width: int) -> Any:
    number = builder.sext(_item(builder, rows, at), _INDEX)
    return builder.gep(matrix, [builder.mul(number, _INDEX(width))])


def _pointers(context: Any, builder: Any, signature: Any, values: Any, count: int) -> list[Any]:
    arrays = zip(signature.args[:count], values, strict=False)
    return [context.make_array(kind)(context, builder, value).data for kind, value in arrays]


def _over_rows(emit: Callable[..., None]) -> Any:
    """A function of (vector, matrix, rows, scales, n), for a matrix that is a record's field."""

    def typed(context: Any, vector: Any, matrix: Any, rows: Any, scales: Any, n: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
            pointers = _pointers(context, builder, signature, values, 4)
            emit(builder, *pointers, values[4], matrix.shape[1])

        return types.void(vector, matrix, rows, scales, types.intp), generate

    return intrinsic(typed)


@_over_rows
def sum_rows(
    builder: Any, out: Any, matrix: Any, rows: Any, scales: Any, n: Any, width: int
) -> None:
    """out = the sum of scales[rows[i]] * matrix[rows[i]]"""
    vector = ir.VectorType(_FLOAT, width)
    total = cgutils.alloca_once_value(builder, vector(None))
    with cgutils.for_range(builder, n) as loop:
        row = _load(builder, _row(builder, matrix, rows, loop.index, width), 0, vector)
        scale = _item(builder, scales, _item(builder, rows, loop.index))
        term = builder.fmul(row, _spread(builder, scale, width))
        builder.store(builder.fadd(builder.load(total), term), total)
    _store(builder, builder.load(total), out, 0)


@_over_rows
def add_to_rows(
    builder: Any, step: Any, matrix: Any, rows: Any, scales: Any, n: Any, width: int
) -> None:
    """matrix[rows[i]] += scales[rows[i]] * step"""
    with cgutils.for_range(builder, n) as loop:
        row = _row(builder, matrix, rows, loop.index, width)
        scale = _spread(builder, _item(builder, scales, _item(builder, rows, loop.index)))
        for offset in range(0, width, _LANES):
            term = builder.fmul(_load(builder, step, offset), scale)
            _store(builder, builder.fadd(_load(builder, row, offset), term), row, offset)


def _total(builder: Any, vector: Any) -> Any:
    while (half := vector.type.count // 2) > 0:
        lanes = ir.VectorType(cgutils.int32_t, half)
        low, high = (lanes(list(range(start, start + half))) for start in (0, half))
        vector = builder.fadd(*(builder.shuffle_vector(vector, vector, x) for x in (low, high)))
    return builder.extract_element(vector, cgutils.int32_t(0))


@_over_rows
def dot_rows(
    builder: Any, vector: Any, matrix: Any, rows: Any, out: Any, n: Any, width: int
) -> None:
    """out[rows[i]] = vector · matrix[rows[i]]"""
    kind = ir.VectorType(_FLOAT, width)
    with cgutils.for_range(builder, n) as loop:
        row = _load(builder, _row(builder, matrix, rows, loop.index, width), 0, kind)
        total = _total(builder, builder.fmul(_load(builder, vector, 0, kind), row))
        builder.store(total, builder.gep(out, [_item(builder, rows, loop.index)]))


@_over_rows
def update_sums(
    builder: Any, sums: Any, matrix: Any, rows: Any, facts: Any, n: Any, width: int
) -> None:
    """Add each row of 8-bit weights whose bit is set in `facts`, and subtract the others."""
    shorts, small = ir.VectorType(_SHORT, _WHOLE_LANES), ir.VectorType(_BYTE, _WHOLE_LANES)
    for offset in range(0, width, _WHOLE_LANES):
        total = cgutils.alloca_once_value(builder, _load(builder, sums, offset, shorts))
        with cgutils.for_range(builder, n) as loop:
            number = builder.sext(_item(builder, rows, loop.index), _INDEX)
            word = _item(builder, facts, builder.lshr(number, _INDEX(6)))
            bits = builder.lshr(word, builder.and_(number, _INDEX(63)))
            is_set = builder.trunc(bits, ir.IntType(1))
            sign = _spread(builder, builder.select(is_set, _SHORT(1), _SHORT(-1)), _WHOLE_LANES)
            row = _load(builder, _row(builder, matrix, rows, loop.index, width), offset, small)
            term = builder.mul(builder.sext(row, shorts), sign)
            builder.store(builder.add(builder.load(total), term), total)
        _store(builder, builder.load(total), sums, offset)


def _positive(builder: Any, vector: Any) -> Any:
    zeros = vector.type(None)
    if vector.type.element == _FLOAT:
        return builder.select(builder.fcmp_ordered(">", vector, zeros), vector, zeros)
    return builder.select(builder.icmp_signed(">", vector, zeros), vector, zeros)


@intrinsic  # type: ignore[untyped-decorator]
def multiply_halves(context: Any, products: Any, lit: Any, sums: Any, scale: Any) -> Any:
    """Of each sum with its mate in the other half, if both are positive; `lit` has a bit for it."""
    half, shorts = 64 * lit.shape[0], ir.VectorType(_SHORT, 64)
    floats = ir.VectorType(_FLOAT, 64)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        products, lit, sums = _pointers(context, builder, signature, values, 3)
        for offset in range(0, half, 64):
            pair = [_load(builder, sums, at, shorts) for at in (offset, half + offset)]
            both = builder.and_(*(builder.icmp_signed(">", one, shorts(None)) for one in pair))
            builder.store(builder.bitcast(both, _INDEX), builder.gep(lit, [_INDEX(offset // 64)]))
            product = builder.fmul(*(builder.sitofp(one, floats) for one in pair))
            scaled = builder.fmul(product, _spread(builder, values[3], 64))
            _store(builder, scaled, products, offset)

    return types.void(products, lit, sums, types.float32), generate


@intrinsic  # type: ignore[untyped-decorator]
def rectified_dot(context: Any, levels: Any, weights: Any) -> Any:
    """The sum of the positive levels, each times its weight."""
    kind = ir.VectorType(_FLOAT, levels.shape[0])

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _pointers(context, builder, signature, values, 2)
        levels, weights = (_load(builder, pointer, 0, kind) for pointer in pointers)
        return _total(builder, builder.fmul(_positive(builder, levels), weights))

    return types.float32(levels, weights), generate
