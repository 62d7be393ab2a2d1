"""Keeps the ledgers of long games between requests, so that a move does not replay the log.

Nothing here is trusted: each use reads the game's row, and whatever has been logged since.
"""

import threading
from collections import OrderedDict
from functools import partial
from operator import attrgetter

from django.db import transaction

from game.play.log.ledger import Ledger
from game.play.log.store import read_ledger

# A shorter log takes less time to replay than the rest of a request does.
SHORTEST_KEPT = 100
# In all the ledgers of one process. An action takes up to 600 bytes.
MOST_ACTIONS_KEPT = 100_000


class _Ledgers:
    """By game. Those that were kept longest ago make room."""

    def __init__(self) -> None:
        self._by_game: OrderedDict[str, Ledger] = OrderedDict()
        self._actions = 0
        self._lock = threading.Lock()

    def get(self, game_id: str) -> Ledger | None:
        return self._by_game.get(game_id)

    def keep(self, ledger: Ledger) -> None:
        game_id = ledger.game.pk
        with self._lock:
            if replaced := self._by_game.get(game_id):
                self._actions -= replaced.seq
            self._by_game[game_id] = ledger
            self._by_game.move_to_end(game_id)
            self._actions += ledger.seq
            while self._actions > MOST_ACTIONS_KEPT:
                self._actions -= self._by_game.popitem(last=False)[1].seq

    def drop(self, game_id: str) -> None:
        with self._lock:
            if dropped := self._by_game.pop(game_id, None):
                self._actions -= dropped.seq


_ledgers = _Ledgers()


def latest_ledger(game_id: str, known: Ledger | None = None) -> Ledger:
    """As `read_ledger`, from the longer of `known` and what this process has kept."""
    earlier = filter(None, (known, _ledgers.get(game_id)))
    ledger = read_ledger(game_id, max(earlier, key=attrgetter("seq"), default=None))
    remember(ledger)
    return ledger


def remember(ledger: Ledger) -> None:
    if not ledger.is_open:
        _ledgers.drop(ledger.game.pk)
    elif ledger.seq >= SHORTEST_KEPT:
        # Until then, its last entries may yet be rolled back.
        transaction.on_commit(partial(_ledgers.keep, ledger))
