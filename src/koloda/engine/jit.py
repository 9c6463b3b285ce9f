"""How kernels meet Numba: the `kernel` decorator, record types, and dispatch on the game."""

import ctypes
import importlib.util
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import NativeValue, intrinsic, models, overload, register_model, unbox

F = TypeVar("F", bound=Callable[..., Any])

# With Numba's runtime off a kernel cannot allocate, and counts no references.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
PER_GAME_MODULES = ("kernel", "casual", "search")  # where `per_game` may look


def compiled_as(choose: Callable[..., Any], *, inline: bool = True) -> Callable[[F], F]:
    """In a kernel, run the function that `choose` returns for the arguments' types."""

    def register(function: F) -> F:
        overload(function, jit_options=OPTIONS | {"forceinline": inline}, strict=False)(choose)
        return function

    return register


def kernel(function: F) -> F:
    """Let kernels call this function. It stays plain Python for everyone else."""
    return compiled_as(lambda *args, **kwargs: function)(function)


def subroutine(function: F) -> F:
    """A kernel too large to be copied into each of its callers."""
    return compiled_as(lambda *args, **kwargs: function, inline=False)(function)


def per_game(function: F, module: str = "kernel") -> F:
    """In a kernel, run the function of this name from the game that the record belongs to.

    A game that has none gets the decorated function itself.
    """
    assert module in PER_GAME_MODULES

    def choose(record: GameRecord, *args: object) -> Any:
        name = f"{record.home}.{module}"
        found = importlib.util.find_spec(name) and importlib.import_module(name)
        return getattr(found, function.__name__, function)

    return compiled_as(choose)(function)


class GameRecord(types.Record):  # type: ignore[misc]
    """A record type whose symbols carry its name.

    Numba's own are named by a counter, so code cached by two processes can get the same
    symbols, and one game would silently run the other's rules.
    """

    def __init__(self, layout: type[ctypes.Structure]) -> None:
        plain = from_dtype(np.dtype(layout))
        fields = [(name, field._asdict()) for name, field in plain.fields.items()]
        super().__init__(fields, plain.size, plain.aligned)
        self.name = layout.__name__
        self.home: str = cast(Any, layout).home

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.name, ()

    def can_convert_to(self, context: object, other: object) -> None:
        """No record passes for another, though they share a prefix."""


register_model(GameRecord)(models.RecordModel)


@unbox(GameRecord)  # type: ignore[untyped-decorator]
def _borrow(record: GameRecord, value: Any, c: Any) -> Any:
    """Hand a kernel the bytes of a ctypes structure, without a copy."""
    buffer = c.pyapi.alloca_buffer()
    failed = cgutils.is_not_null(c.builder, c.pyapi.get_buffer(value, buffer))
    address = c.builder.load(c.builder.bitcast(buffer, cgutils.voidptr_t.as_pointer()))
    pointer = c.builder.bitcast(address, c.context.get_value_type(record))
    return NativeValue(pointer, is_error=failed, cleanup=lambda: c.pyapi.release_buffer(buffer))


@cache
def record_type(layout: type[ctypes.Structure]) -> GameRecord:
    return GameRecord(layout)


def instruction(result: str, emit: Callable[..., Any]) -> Callable[[F], F]:
    """In a kernel, replace a function of integers by what `emit(builder, *values)` builds."""
    integer = getattr(types, result)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    def unary(context: Any, a: Any) -> Any:
        return integer(integer), generate

    def binary(context: Any, a: Any, b: Any) -> Any:
        return integer(integer, integer), generate

    def register(function: F) -> F:
        if function.__code__.co_argcount == 1:
            one = intrinsic(unary)
            body: Any = lambda a: one(a)  # noqa: E731
        else:
            two = intrinsic(binary)
            body = lambda a, b: two(a, b)  # noqa: E731
        body.__qualname__ = function.__qualname__
        return compiled_as(lambda *args: body)(function)

    return register


@intrinsic  # type: ignore[untyped-decorator]
def _copy_shared(context: Any, target: Any, source: Any) -> Any:
    size = 0
    for (name, field), other in zip(target.fields.items(), source.fields, strict=False):
        if name != other:
            size = field.offset
            break
    else:
        size = min(target.size, source.size)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, *values, cgutils.intp_t(size), 1)

    return types.void(target, source), generate


@kernel
def copy_shared(target: object, source: object) -> None:
    """Copy the leading fields that two records have in common. Only for kernels."""
    _copy_shared(target, source)
