"""The loops of a small neural net, written for the processor's vector registers.

Numba's own loops keep their sums in memory, and vectorise only some of the time.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_LANES = 32  # floats at a time; a row's width is a multiple of this
_MOST_SUMS = 2  # vectors of them that fit in the registers at once
_WHOLE_LANES = 128  # 16-bit numbers that do
_VECTOR = ir.VectorType(ir.FloatType(), _LANES)
_INDEX = cgutils.intp_t


def _data(context: Any, builder: Any, signature: Any, values: Any, n: int) -> Any:
    return context.make_array(signature.args[n])(context, builder, values[n]).data


def _vector_at(builder: Any, items: Any, offset: Any, vector: Any = _VECTOR) -> Any:
    return builder.bitcast(builder.gep(items, [offset]), vector.as_pointer())


def _load(builder: Any, floats: Any, offset: Any) -> Any:
    return builder.load(_vector_at(builder, floats, offset), align=4)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, _LANES)(None))


def _item(builder: Any, items: Any, at: Any) -> Any:
    return builder.load(builder.gep(items, [at]))


def _row(builder: Any, matrix: Any, rows: Any, at: Any, width: int) -> Any:
    number = builder.sext(_item(builder, rows, at), _INDEX)
    return builder.gep(matrix, [builder.mul(number, _INDEX(width))])


def _over_rows(emit: Any) -> Any:
    """A function of (vector, matrix, rows, scales, n), for a matrix that is a record's field."""

    def typed(context: Any, vector: Any, matrix: Any, rows: Any, scales: Any, n: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
            pointers = [_data(context, builder, signature, values, at) for at in range(4)]
            emit(builder, *pointers, values[4], matrix.shape[1])

        return types.void(vector, matrix, rows, scales, types.intp), generate

    return intrinsic(typed)


@_over_rows
def sum_rows(
    builder: Any, out: Any, matrix: Any, rows: Any, scales: Any, n: Any, width: int
) -> None:
    """out = the sum of scales[i] * matrix[rows[i]]. It rounds alike on every processor."""
    for block in range(0, width, _LANES * _MOST_SUMS):
        offsets = [_INDEX(at) for at in range(block, width, _LANES)[:_MOST_SUMS]]
        sums = [cgutils.alloca_once_value(builder, _VECTOR(None)) for _ in offsets]
        with cgutils.for_range(builder, n) as loop:
            row = _row(builder, matrix, rows, loop.index, width)
            scale = _spread(builder, _item(builder, scales, loop.index))
            for offset, total in zip(offsets, sums, strict=True):
                term = builder.fmul(_load(builder, row, offset), scale)
                builder.store(builder.fadd(builder.load(total), term), total)
        for offset, total in zip(offsets, sums, strict=True):
            builder.store(builder.load(total), _vector_at(builder, out, offset), align=4)


@_over_rows
def add_to_rows(
    builder: Any, step: Any, matrix: Any, rows: Any, scales: Any, n: Any, width: int
) -> None:
    """matrix[rows[i]] += scales[i] * step"""
    with cgutils.for_range(builder, n) as loop:
        row = _row(builder, matrix, rows, loop.index, width)
        scale = _spread(builder, _item(builder, scales, loop.index))
        for offset in map(_INDEX, range(0, width, _LANES)):
            term = builder.fmul(_load(builder, step, offset), scale)
            moved = builder.fadd(_load(builder, row, offset), term)
            builder.store(moved, _vector_at(builder, row, offset), align=4)


@_over_rows
def dot_rows(
    builder: Any, vector: Any, matrix: Any, rows: Any, out: Any, n: Any, width: int
) -> None:
    """out[rows[i]] = vector · matrix[rows[i]]"""
    with cgutils.for_range(builder, n) as loop:
        row = _row(builder, matrix, rows, loop.index, width)
        total = _VECTOR(None)
        for offset in map(_INDEX, range(0, width, _LANES)):
            term = builder.fmul(_load(builder, vector, offset), _load(builder, row, offset))
            total = builder.fadd(total, term)
        while (half := total.type.count // 2) > 0:
            lanes = ir.VectorType(cgutils.int32_t, half)
            low, high = (lanes(list(range(start, start + half))) for start in (0, half))
            total = builder.fadd(
                *(builder.shuffle_vector(total, total, part) for part in (low, high))
            )
        place = builder.gep(out, [_item(builder, rows, loop.index)])
        builder.store(builder.extract_element(total, cgutils.int32_t(0)), place)


@intrinsic  # type: ignore[untyped-decorator]
def sum_whole_rows(context: Any, out: Any, matrix: Any, rows: Any, n: Any) -> Any:
    """out = the sum of matrix[rows[i]], for 16-bit weights whose sum has 16 bits too."""
    width = matrix.shape[1]
    wholes, floats = (
        ir.VectorType(kind, _WHOLE_LANES) for kind in (ir.IntType(16), ir.FloatType())
    )

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        out, matrix, rows = (_data(context, builder, signature, values, at) for at in range(3))
        for offset in map(_INDEX, range(0, width, _WHOLE_LANES)):
            total = cgutils.alloca_once_value(builder, wholes(None))
            with cgutils.for_range(builder, values[3]) as loop:
                row = _row(builder, matrix, rows, loop.index, width)
                term = builder.load(_vector_at(builder, row, offset, wholes), align=2)
                builder.store(builder.add(builder.load(total), term), total)
            sums = builder.sitofp(builder.load(total), floats)
            builder.store(sums, _vector_at(builder, out, offset, floats), align=4)

    return types.void(out, matrix, rows, types.intp), generate
