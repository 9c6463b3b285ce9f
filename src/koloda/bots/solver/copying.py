"""Copy a world into a row of bytes and back, in a kernel."""

from typing import Any

from koloda.engine.backend import PRECOMPILED, intrinsic

if not PRECOMPILED:
    from numba import types
    from numba.core import cgutils

WORLD_BYTES = 768


def _copier(to_bytes: bool) -> Any:
    def typed(context: Any, row: Any, world: Any) -> Any:
        assert world.size <= WORLD_BYTES

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
            ends = [context.make_array(row)(context, builder, values[0]).data, values[1]]
            cgutils.raw_memcpy(
                builder, *ends[:: 1 if to_bytes else -1], cgutils.intp_t(world.size), 1
            )

        return types.void(row, world), generate

    return intrinsic(typed)


save, restore = _copier(True), _copier(False)
