"""Turns verified wins into results, and the boards' rows. The caller holds the players' locks."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from game.live.wakeups import announce
from game.play.models import Game, Origin, Status
from game.play.terms import Counts
from leaderboards.averages import refresh_averages
from leaderboards.models import NO_TIME, Result, Tally
from leaderboards.staleness import mark_dailies
from leaderboards.streaks import extend_streaks
from leaderboards.tallying import save_tallies, tallied


def leaderboard_topic(rules_key: str) -> str:
    return f"leaderboards/{rules_key}"


def record_wins(wins: Collection[Game], **_: Any) -> None:
    results = results_of(wins)
    Result.objects.bulk_create(results)
    save_tallies(tallied(results, Tally.objects.all()))
    extend_streaks(results)
    mark_dailies(wins)
    announce_boards({result.rules_key for result in results} | refresh_averages(wins))


def record_games(game_ids: Collection[str], **_: Any) -> None:
    """Games that have changed hands or standing, and whose results count on no tally of theirs."""
    Result.objects.filter(game__in=game_ids).delete()
    games = Game.objects.filter(pk__in=game_ids)
    wins = list(unrecorded_wins(games))
    record_wins(wins)
    others = games.exclude(pk__in=[win.pk for win in wins]).select_related("deal", "player")
    mark_dailies(others)
    announce_boards(refresh_averages(others))


def unrecorded_wins(games: QuerySet[Game]) -> QuerySet[Game]:
    wins = games.filter(status=Status.WON, flag_reason="", result=None)
    return wins.exclude(origin=Origin.WATCHED).select_related("deal", "player")


def results_of(games: Iterable[Game]) -> list[Result]:
    return [_result_of(game) for game in games if _is_shown(game)]


def announce_board_change(rules_key: str, **_: Any) -> None:
    announce_boards([rules_key])


def _is_shown(game: Game) -> bool:
    is_fair_win = game.status == Status.WON and not game.flagged
    return is_fair_win and game.player.is_active and game.origin != Origin.WATCHED


def _result_of(game: Game) -> Result:
    return Result(
        game_id=game.pk,
        player_id=game.player_id,
        by_bot=game.player.is_bot,
        rules_key=game.deal.rules_key,
        # The deal's board would name everyone who was in the room.
        deal_number=None if game.private else game.deal.number,
        second_hand=game.origin != Origin.PLAYED,
        terms_key=game.terms_key,
        race_id=game.race_id,
        # A solo may be won days after it began.
        day=game.day if game.terms.counts is Counts.DAILY else game.active_at.date(),
        stars=game.stars or 0,
        time_ms=NO_TIME if game.ranked_time_ms is None else game.ranked_time_ms,
        moves=game.moves,
        finished_at=game.active_at,
    )


def announce_boards(rule_sets: Iterable[str]) -> None:
    for rules_key in rule_sets:
        announce(leaderboard_topic(rules_key))


def announce_boards_of(player: User) -> None:
    announce_boards(player.results.values_list("rules_key", flat=True).distinct())
