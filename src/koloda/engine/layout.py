"""Flat records, declared as annotated classes and shared by Python and the kernels.

Python sees a record as a ctypes structure, and a kernel sees the same bytes as a Numba record.
"""

import ctypes
import mmap
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_type_hints

T = TypeVar("T")

MOST_SEATS = 26
MOST_CARDS = 54

Small = Annotated[int, ctypes.c_int8]
Flag = Annotated[bool, ctypes.c_bool]
Count = Annotated[int, ctypes.c_int32]
Seat = Small
Seats = Annotated[int, ctypes.c_int32]  # a bit a seat
Cards = Annotated[int, ctypes.c_int64]  # a bit a card
Actions = Cards  # a bit an action: the cards, then a game's words
SmallPerSeat = Annotated[list[int], ctypes.c_int8 * MOST_SEATS]
CardsPerSeat = Annotated[list[int], ctypes.c_int64 * MOST_SEATS]
SmallPerCard = Annotated[list[int], ctypes.c_int8 * MOST_CARDS]
CardsPerCard = Annotated[list[int], ctypes.c_int64 * MOST_CARDS]


@cache
def structure(*classes: type) -> type[ctypes.Structure]:
    """The fields of these classes, bases first, so that a base is a prefix of its heirs."""
    fields = [
        (name, hint.__metadata__[0])
        for cls in classes
        for name, hint in get_type_hints(cls, include_extras=True).items()
    ]

    def reduce(record: ctypes.Structure) -> tuple[Any, ...]:
        return _revive, (classes, bytes(record))

    name = "_".join(f"{cls.__module__}.{cls.__name__}" for cls in classes)
    home = classes[0].__module__.rpartition(".")[0]  # the game's package
    body = {"_fields_": fields, "__reduce__": reduce, "__slots__": (), "home": home}
    body["modules"] = [cls.__module__ for cls in classes]  # for the kernel cache to watch
    return type(name, (ctypes.Structure,), body)


def _revive(classes: tuple[type, ...], data: bytes) -> ctypes.Structure:
    return structure(*classes).from_buffer_copy(data)


def blank(cls: type[T], *extra: type) -> T:
    """A record of zeros."""
    return cast(T, structure(cast(type, cls), *extra)())


def large_blank(cls: type[T]) -> T:
    """The same, on pages of its own: aligned for vectors, and costing only what is touched."""
    layout = structure(cast(type, cls))
    return cast(
        T, layout.from_buffer(mmap.mmap(-1, ctypes.sizeof(layout), access=mmap.ACCESS_COPY))
    )


def duplicate(record: T) -> T:
    return cast(T, cast(Any, type(record)).from_buffer_copy(record))
