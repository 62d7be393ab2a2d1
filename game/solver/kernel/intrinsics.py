"""Machine operations that Numba does not offer by itself."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _count_bits(context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


def _lowest_bit(context: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.int64(types.int64), emit


def _address(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Of the first byte of a record or an array."""
    if isinstance(kind, types.Array):
        value = context.make_array(kind)(context, builder, value).data
    return builder.bitcast(value, cgutils.voidptr_t)


def _copy_bytes(context: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        to = _address(context, builder, target, arguments[0])
        origin = _address(context, builder, source, arguments[1])
        cgutils.raw_memcpy(builder, to, origin, arguments[2], itemsize=1)
        return context.get_dummy_value()

    return types.void(target, source, types.int64), emit


def _write_byte(context: Any, target: Any, index: Any, byte: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = _address(context, builder, target, arguments[0])
        builder.store(arguments[2], builder.gep(first, [arguments[1]]))
        return context.get_dummy_value()

    return types.void(target, types.int64, types.uint8), emit


count_bits: Callable[[int], int] = intrinsic(_count_bits)
# The index of the lowest set bit, or 64 if there is none.
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
# Copies the start of a record or an array: copy_bytes(target, source, size).
copy_bytes: Callable[[Any, Any, int], None] = intrinsic(_copy_bytes)
# write_byte(target, index, byte). A `view` as bytes would check the array's shape each time.
write_byte: Callable[[Any, int, int], None] = intrinsic(_write_byte)
# Numba's `int` leaves a narrow integer narrow.
widened: Callable[[Any], Any] = np.int64
