"""How a kernel is declared: the `kernel` decorator, dispatch on the game, and instructions."""

import importlib.util
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from koloda.engine.backend import PRECOMPILED, compile_kernel, compiled_as, intrinsic
from koloda.engine.parts import PER_GAME_MODULES

if not PRECOMPILED:
    from numba import types
    from numba.core import cgutils

F = TypeVar("F", bound=Callable[..., Any])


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

    def choose(record: Any, *args: object) -> Any:
        name = f"{record.home}.{module}"
        found = importlib.util.find_spec(name) and importlib.import_module(name)
        return getattr(found, function.__name__, function)

    return compiled_as(choose)(function)


def instruction(result: str, emit: Callable[..., Any]) -> Callable[[F], F]:
    """In a kernel, replace a function of integers by what `emit(builder, *values)` builds."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *values)

    def unary(context: Any, a: Any) -> Any:
        integer = getattr(types, result)
        return integer(integer), generate

    def binary(context: Any, a: Any, b: Any) -> Any:
        integer = getattr(types, result)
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


@intrinsic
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


def kernel_for(function: Any, game: str | None, *arguments: object) -> Callable[..., int]:
    """`function`, compiled once for arguments like these, as a long call that frees the GIL."""
    return _long_kernel(function, game, *map(type, arguments))


@cache
def _long_kernel(function: Any, game: str | None, *kinds: type) -> Callable[..., int]:
    return compile_kernel(function, game, *kinds, nogil=True)
