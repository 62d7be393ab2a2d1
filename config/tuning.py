"""Settings of the interpreter and its allocator that suit a server."""

import atexit
import ctypes
import gc
import platform
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_M_MMAP_THRESHOLD = -3
_YOUNG_GARBAGE_SECONDS = 0.25


def collect_garbage_rarely() -> None:
    """By default, a collection starts every 700 objects. Few of ours are in cycles."""
    gc.set_threshold(50_000)


def exit_quickly() -> None:
    """Python would collect all that was imported, which is a quarter of a short command's time."""
    atexit.register(gc.freeze)


def give_back_large_blocks() -> None:
    """glibc would otherwise keep a finished search's tables, for each thread that has searched."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)


def collect_garbage_briefly() -> None:
    """For a web process, where each collection stops every game.

    Young ones then take a few milliseconds. A full one reads every open socket, so it is rare.
    """
    gc.set_threshold(3000, 3, 2400)
    threading.Thread(target=_collect_young_garbage, name="collector", daemon=True).start()


def _collect_young_garbage() -> None:
    """Python counts objects made less objects freed. A move frees as many as it makes, so in a
    steady crowd the young would pile up uncounted, and then take 50 ms or more to collect.
    """
    while True:
        time.sleep(_YOUNG_GARBAGE_SECONDS)
        gc.collect(1)


def switch_threads_often() -> None:
    """By default a view keeps the GIL for 5 ms, each time that a move's thread wants it back."""
    sys.setswitchinterval(0.001)


@contextmanager
def switching_threads_sooner() -> Iterator[None]:
    """For a thread that others wait on. It gives up the GIL several times in each query, and in a
    busy process would spend most of its time waiting to get it back. One thread at a time.
    """
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0001)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)
