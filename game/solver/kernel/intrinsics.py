"""Machine operations that Numba does not offer by itself."""

from collections.abc import Callable
from typing import Any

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


def _copy_record(context: Any, target: Any, source: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, itemsize=1)
        return context.get_dummy_value()

    return types.void(target, source, types.int64), emit


count_bits: Callable[[int], int] = intrinsic(_count_bits)
# The index of the lowest set bit, or 64 if there is none.
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
# Copies the first `size` bytes of a record: copy_record(target, source, size).
copy_record: Callable[[Any, Any, int], None] = intrinsic(_copy_record)
