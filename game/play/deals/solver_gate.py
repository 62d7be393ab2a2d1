"""Lets a process run one search and one draw at a time for requests, behind short queues."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from common.refusals import UnavailableError

MOST_WAITING = 8
DRAW_WAIT_SECONDS = 10

_places = threading.BoundedSemaphore(1 + MOST_WAITING)
_running = threading.Lock()
_drawing = threading.Lock()


def _busy() -> UnavailableError:
    return UnavailableError("solver_busy", "The solver is busy. Try again in a moment.")


@contextmanager
def solver_turn() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise _busy()
    try:
        with _running:
            yield
    finally:
        _places.release()


@contextmanager
def drawing_turn() -> Iterator[None]:
    """A draw is quick, and a crowd may want one each, so they queue apart and by the clock."""
    if not _drawing.acquire(timeout=DRAW_WAIT_SECONDS):
        raise _busy()
    try:
        yield
    finally:
        _drawing.release()
