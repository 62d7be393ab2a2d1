"""Lets a process run one search at a time for requests, behind a short queue."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from game.play.refusals import UnavailableError

MOST_WAITING = 8

_places = threading.BoundedSemaphore(1 + MOST_WAITING)
_running = threading.Lock()


def patient_solver_turn() -> AbstractContextManager[bool]:
    """For drawing a deal, which is quick, and which a crowd may well ask for at one moment."""
    return _running


@contextmanager
def solver_turn() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise UnavailableError("solver_busy", "The solver is busy. Try again in a moment.")
    try:
        with _running:
            yield
    finally:
        _places.release()
