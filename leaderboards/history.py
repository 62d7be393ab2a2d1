"""A player's games, as a list."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, TypedDict

from django.db.models import Q, QuerySet
from rest_framework import serializers

from accounts.models import User
from common.api.pagination import PageQuery
from common.api.shapes import Moment
from game.play.api.game_list import under_rules
from game.play.api.serializers import RulesInput
from game.play.deals.guarded_lists import ListGuard
from game.play.models import UNTOUCHED, Game, Origin, Status
from game.play.terms import Mode, keys_where

HISTORY_ORDERS = {
    "newest": ("-started_at", "pk"),
    "oldest": ("started_at", "pk"),
    "time": ("time_ms", "started_at", "pk"),
    "moves": ("moves", "started_at", "pk"),
}
# A game that was given up early is neither fast nor short.
_COMPARABLE = {"time": Q(time_ms__isnull=False, was_paused=False), "moves": Q(status=Status.WON)}


class HistoryQuery(RulesInput, PageQuery):
    """With no `difficulty` or `variant`, games under any rules."""

    mode = serializers.ChoiceField([mode.value for mode in Mode], default=None)
    status = serializers.ChoiceField(Status.values, default=None)
    order = serializers.ChoiceField(
        list(HISTORY_ORDERS), default="newest", help_text="By `time` or `moves`, only wins."
    )


class HistoryRow(TypedDict):
    """`rules` is a key. `deal` and `grade` are null while guarded; a pasted board has no `deal`."""

    id: str
    mode: Mode
    origin: Origin
    rules: str
    deal: int | None
    grade: int | None
    guarded: bool
    started_at: Moment
    status: Status
    stars: int | None
    moves: int
    time_ms: int | None
    flagged: bool


def games_shown(player: User, viewer: User | None, query: dict[str, Any]) -> QuerySet[Game]:
    """Others see only finished games. One that was only looked at, or watched, is not there."""
    games = player.games.select_related("deal").exclude(UNTOUCHED).exclude(origin=Origin.WATCHED)
    games = games.filter(under_rules(query.get("variant"), query.get("difficulty")))
    if query["mode"]:
        games = games.filter(terms_key__in=keys_where(lambda terms: terms.mode == query["mode"]))
    if query["status"]:
        games = games.filter(status=query["status"])
    games = games.filter(_COMPARABLE.get(query["order"], Q()))
    # By their starts, an unlisted room's games would say who raced whom.
    return games if viewer == player else games.exclude(status=Status.PLAYING).filter(private=False)


def history_rows(games: Collection[Game], viewer: User | None, now: datetime) -> list[HistoryRow]:
    guard = ListGuard(games, viewer, now)
    return [_row(game, guard.access_to(game).guarded) for game in games]


def _row(game: Game, guarded: bool) -> HistoryRow:
    return {
        "id": game.pk,
        "mode": game.terms.mode,
        "origin": Origin(game.origin),
        "rules": game.deal.rules_key,
        "deal": None if guarded else game.deal.number,
        "grade": None if guarded else game.deal.grade,
        "guarded": guarded,
        "started_at": game.started_at.isoformat(),
        "status": Status(game.status),
        "stars": game.stars,
        "moves": game.moves,
        "time_ms": game.time_ms,
        "flagged": game.flagged,
    }
