"""The background work of play. Wins that finish together are verified together."""

import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum

from django.db import transaction

from game.live.jobs import send_now


class Job(StrEnum):
    """Task names. The prefix chooses the queue."""

    VERIFY_GAMES = "results.verify_games"
    JUDGE_UNFINISHED = "analysis.judge_unfinished"
    ANALYSE_DEAL = "analysis.analyse_deal"
    FILL_POOL = "analysis.fill_pool"
    FILL_SHELVES = "analysis.fill_shelves"
    GRADE_DEAL = "analysis.grade_deal"


# Games that finish while one task is sent, or in this long after it, share the next.
_GATHER_SECONDS = 0.4
_MOST_GATHERED = 25
_gatherer = ThreadPoolExecutor(1, thread_name_prefix="gatherer")
_finished: deque[str] = deque()


def enqueue_verification(game_id: str) -> None:
    """As `enqueue`, but in one task with whatever else finishes about now."""
    transaction.on_commit(lambda: gather(game_id))


def gather(game_id: str) -> None:
    _finished.append(game_id)
    _gatherer.submit(_send_finished)


def _send_finished() -> None:
    while count := min(len(_finished), _MOST_GATHERED):
        send_now(Job.VERIFY_GAMES, tuple(_finished.popleft() for _ in range(count)))
        if len(_finished) < _MOST_GATHERED:
            time.sleep(_GATHER_SECONDS)
