"""The guard on a list of games, asked as seldom as it can be."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from game.play.deals.guard import guard_on_game, guarded_numbers, sees_guarded_board
from game.play.log.ledger import Ledger
from game.play.models import Game


class Access(NamedTuple):
    guarded: bool
    sees_cards: bool


_OPEN = Access(guarded=False, sees_cards=True)


class ListGuard:
    def __init__(self, games: Collection[Game], viewer: User | None, now: datetime) -> None:
        self._viewer, self._now = viewer, now
        self._in_play = guarded_numbers({game.deal.number or 0 for game in games}, now)
        self._known: dict[object, Access] = {}

    def access_to(self, game: Game) -> Access:
        number = game.deal.number
        if not (game.private or number is None or number in self._in_play):
            return _OPEN
        # A race's games are all guarded alike, but for the viewer's own.
        alike = game.pk if not game.race_id or game.belongs_to(self._viewer) else game.race_id
        if alike not in self._known:
            self._known[alike] = self._ask(Ledger.of(game, ()))
        return self._known[alike]

    def _ask(self, dealt: Ledger) -> Access:
        if guard_on_game(dealt, self._viewer, self._now) is None:
            return _OPEN
        return Access(guarded=True, sees_cards=sees_guarded_board(dealt, self._viewer, self._now))
