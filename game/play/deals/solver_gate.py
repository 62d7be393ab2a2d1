"""Lets a process run one search and one draw at a time for requests, behind short queues."""

import threading
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager

from common.refusals import UnavailableError

MOST_WAITING = 8
# A hint and the light.
MOST_PER_PLAYER = 2
DRAW_WAIT_SECONDS = 10

# The first is searching. Each player has one place, so nobody waits for more than one of another's.
_in_line: deque[int] = deque()
_asked: Counter[int] = Counter()
_moved_up = threading.Condition()
_drawing = threading.Lock()


def _busy() -> UnavailableError:
    return UnavailableError("solver_busy", "The solver is busy. Try again in a moment.")


@contextmanager
def solver_turn(player_id: int) -> Iterator[None]:
    with _moved_up:
        if _asked.total() > MOST_WAITING or _asked[player_id] >= MOST_PER_PLAYER:
            raise _busy()
        _asked[player_id] += 1
        _moved_up.wait_for(lambda: player_id not in _in_line)
        _in_line.append(player_id)
        _moved_up.wait_for(lambda: _in_line[0] == player_id)
    try:
        yield
    finally:
        with _moved_up:
            _in_line.popleft()
            _asked[player_id] -= 1
            if not _asked[player_id]:
                del _asked[player_id]
            _moved_up.notify_all()


@contextmanager
def drawing_turn() -> Iterator[None]:
    """A draw is quick, and a crowd may want one each, so they queue apart and by the clock."""
    if not _drawing.acquire(timeout=DRAW_WAIT_SECONDS):
        raise _busy()
    try:
        yield
    finally:
        _drawing.release()
