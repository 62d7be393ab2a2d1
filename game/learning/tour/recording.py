"""Notes the practice games that end on the tour's deals. Safe to run twice, and needs no lock."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import Q

from common import server_time
from game.learning.tour.models import LAST_TOUR_DEAL, Go, Mark
from game.play.models import UNTOUCHED, Game, Origin, Status
from game.play.terms import keys_where

# A game whose deal its player may choose is one of their tour.
TOURING = keys_where(lambda terms: terms.own_deal)


def note_wins(wins: Iterable[Game], **_: Any) -> None:
    _note(_on_tour(wins))


def note_losses(games: Iterable[Game], **_: Any) -> None:
    _note(_on_tour(games))


def note_ruling(game: Game, **_: Any) -> None:
    note_again([game.pk])


def note_again(game_ids: Collection[str], **_: Any) -> None:
    Go.objects.filter(game__in=game_ids).delete()
    _note(game_ids)


def _on_tour(games: Iterable[Game]) -> list[str]:
    """Spares every other game the query."""
    touring = (game for game in games if game.terms_key in TOURING)
    return [game.pk for game in touring if 0 < (game.deal.number or 0) <= LAST_TOUR_DEAL]


def _note(game_ids: Collection[str]) -> None:
    if not game_ids:
        return
    games = Game.objects.filter(
        pk__in=game_ids,
        terms_key__in=TOURING,
        deal__number__lte=LAST_TOUR_DEAL,
        status__in=(Status.WON, Status.LOST),
    )
    # A merge can make practice of an attempt at a deal that is still guarded.
    left_out = UNTOUCHED | Q(origin=Origin.WATCHED) | Q(deal__guarded_until__gt=server_time.now())
    goes = map(_go_of, games.exclude(left_out).select_related("deal"))
    Go.objects.bulk_create(goes, ignore_conflicts=True)


def _go_of(game: Game) -> Go:
    go = Go(game=game, player_id=game.player_id, rules_key=game.deal.rules_key)
    go.number = game.deal.number or 0
    if game.status == Status.LOST:
        go.mark = Mark.LOST
    elif game.origin != Origin.PLAYED:
        go.mark = Mark.SECOND_HAND
    else:
        go.mark = Mark.WON
        go.stars, go.time_ms, go.moves = game.stars, game.ranked_time_ms, game.moves
    return go
