"""Settings of the interpreter and its allocator that suit a server."""

import asyncio
import ctypes
import gc
import platform
import sys

_M_MMAP_THRESHOLD = -3


def collect_garbage_rarely() -> None:
    """By default, a collection starts every 700 objects. Few of ours are in cycles."""
    gc.set_threshold(50_000)


def give_back_large_blocks() -> None:
    """glibc would otherwise keep a finished search's tables, for each thread that has searched."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)


def choose_a_fast_event_loop() -> None:
    """Call it before Daphne is imported, which makes the loop."""
    if sys.platform != "win32":
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
