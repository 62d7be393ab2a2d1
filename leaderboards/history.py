"""A player's games, as a list."""

from datetime import datetime
from typing import TypedDict

from django.db.models import QuerySet

from accounts.models import User
from common.api.shapes import Moment
from game.play.deals.guard import guard_on_game
from game.play.log.ledger import Ledger
from game.play.models import UNTOUCHED, Game, Origin, Status
from game.play.terms import Mode

HISTORY_ORDER = ("-started_at", "pk")


class HistoryRow(TypedDict):
    """`rules` is the rule set's key. `deal` is null while guarded, and for a pasted board."""

    id: str
    mode: Mode
    origin: Origin
    rules: str
    deal: int | None
    guarded: bool
    started_at: Moment
    status: Status
    stars: int | None
    moves: int
    time_ms: int | None
    flagged: bool


def games_shown(player: User, viewer: User | None) -> QuerySet[Game]:
    """Others see only finished games. One that was only looked at, or watched, is not there."""
    games = player.games.select_related("deal").exclude(UNTOUCHED).exclude(origin=Origin.WATCHED)
    return games if viewer == player else games.exclude(status=Status.PLAYING)


def history_row(game: Game, viewer: User | None, now: datetime) -> HistoryRow:
    # The guard needs no log.
    guarded = guard_on_game(Ledger.of(game, ()), viewer, now) is not None
    return {
        "id": game.pk,
        "mode": game.terms.mode,
        "origin": Origin(game.origin),
        "rules": game.deal.rules_key,
        "deal": None if guarded else game.deal.number,
        "guarded": guarded,
        "started_at": game.started_at.isoformat(),
        "status": Status(game.status),
        "stars": game.stars,
        "moves": game.moves,
        "time_ms": game.time_ms,
        "flagged": game.flagged,
    }
