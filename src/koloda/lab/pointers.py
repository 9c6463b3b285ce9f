"""Memory and kernels by their addresses, for code that is compiled once for all the games."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from koloda.engine.jit import instruction

BITS_PUT = 32  # `put_bits` writes this many, however few are wanted


def _load(bits: int) -> Callable[..., Any]:
    def emit(builder: Any, address: Any) -> Any:
        value = builder.load(builder.inttoptr(address, ir.IntType(bits).as_pointer()))
        return builder.sext(value, address.type)

    return emit


def _store(builder: Any, address: Any, value: Any) -> Any:
    builder.store(value, builder.inttoptr(address, value.type.as_pointer()), align=1)
    return address


def _emit_put_byte(builder: Any, address: Any, value: Any) -> Any:
    return _store(builder, address, builder.trunc(value, ir.IntType(8)))


def _emit_put_float(builder: Any, address: Any, value: Any) -> Any:
    return _store(builder, address, builder.sitofp(value, ir.FloatType()))


def _emit_put_bits(builder: Any, address: Any, bits: Any) -> Any:
    low = builder.trunc(bits, ir.IntType(BITS_PUT))
    flags = builder.bitcast(low, ir.VectorType(ir.IntType(1), BITS_PUT))
    return _store(builder, address, builder.zext(flags, ir.VectorType(ir.IntType(8), BITS_PUT)))


def _emit_prefetch(builder: Any, address: Any) -> Any:
    small = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, small, small, small])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(hint, [builder.inttoptr(address, cgutils.voidptr_t), *map(small, (1, 3, 1))])
    return address


@instruction("int64", _emit_prefetch)
def prefetch(address: int) -> int:
    """Have a cache line fetched for writing. Any address is safe."""
    raise NotImplementedError


@instruction("int64", _load(8))
def int8_at(address: int) -> int:
    raise NotImplementedError


@instruction("int64", _load(32))
def int32_at(address: int) -> int:
    raise NotImplementedError


@instruction("int64", _load(64))
def int64_at(address: int) -> int:
    raise NotImplementedError


@instruction("int64", _emit_put_byte)
def put_byte(address: int, value: int) -> int:
    raise NotImplementedError


@instruction("int64", _store)
def put_int64(address: int, value: int) -> int:
    raise NotImplementedError


@instruction("int64", _emit_put_float)
def put_float32(address: int, whole: int) -> int:
    raise NotImplementedError


@instruction("int64", _emit_put_bits)
def put_bits(address: int, bits: int) -> int:
    """A byte for each bit, in a few vector instructions."""
    raise NotImplementedError


@intrinsic  # type: ignore[untyped-decorator]
def copy_bytes(context: Any, target: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        ends = (builder.inttoptr(address, cgutils.voidptr_t) for address in values[:2])
        cgutils.raw_memcpy(builder, *ends, values[2], 1)

    return types.void(types.int64, types.int64, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def address_of(context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], ir.IntType(64))

    return types.int64(record), generate


@intrinsic  # type: ignore[untyped-decorator]
def further(context: Any, record: Any, distance: Any) -> Any:
    """The record of the same type that lies this many bytes on."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = builder.bitcast(values[0], cgutils.voidptr_t)
        return builder.bitcast(builder.gep(start, [values[1]]), values[0].type)

    return record(record, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def call(context: Any, code: Any, arguments: Any) -> Any:
    """Run the kernel that `address_of_kernel` found. A record may be given by its address."""

    kinds = [types.int64 if isinstance(kind, types.Integer) else kind for kind in arguments]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        kind = convention.get_function_type(types.int64, kinds)
        callee = builder.inttoptr(values[0], kind.as_pointer())
        given = cgutils.unpack_tuple(builder, values[1])
        return convention.call_function(builder, callee, types.int64, kinds, given)[1]

    return types.int64(types.int64, types.Tuple(kinds)), generate


def records(layout: type[ctypes.Structure], count: int) -> tuple[NDArray[Any], Any]:
    """An array of blank records, and the first of them, for a kernel to start from."""
    array = np.zeros(count, np.dtype(layout))
    return array, layout.from_buffer(array.view(np.uint8).data)


def address(array: NDArray[Any]) -> int:
    """Of a contiguous array that can be written to. `array.ctypes` is several times slower."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array))  # type: ignore[arg-type]
