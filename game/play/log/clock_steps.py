"""A game that was open when the system's clock stepped gets no time."""

import logging
import threading
import time
from collections.abc import Iterable
from datetime import timedelta

from django.db import Error, connection

from common import server_time
from game.play.log.ledger import Ledger
from game.play.models import Game, Status

logger = logging.getLogger(__name__)

# Servers' clocks may differ by this much.
_SKEW = timedelta(seconds=2)
_WATCH_SECONDS = 0.5


def distrust_games_ahead_of_clock(games: Iterable[Ledger]) -> None:
    """Catches a step that no process saw, as one made while the service was down."""
    now = server_time.now()
    begun = (ledger for ledger in games if not ledger.starts_in_ms(now))
    if ahead := [ledger.game.pk for ledger in begun if ledger.active_at > now + _SKEW]:
        Game.objects.filter(pk__in=ahead).update(clock_stepped=True)


def distrust_open_games() -> None:
    unsettled = Game.objects.filter(status__in=(Status.PLAYING, Status.VERIFYING))
    unsettled.update(clock_stepped=True)


def watch_the_clock() -> None:
    """For a process that stamps actions. Reading the time is what notices a step."""
    threading.Thread(target=_watch, name="clock", daemon=True).start()


def _watch() -> None:
    heeded = 0
    while True:
        time.sleep(_WATCH_SECONDS)
        server_time.now()
        if (steps := server_time.clock.steps) > heeded:
            try:
                distrust_open_games()
                heeded = steps
            except Error as error:
                logger.warning("Cannot mark the games that were open at the step: %s", error)
            finally:
                connection.close()
