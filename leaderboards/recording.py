"""Turns verified wins into results, tallies and streaks. The caller holds the players' locks."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from game.live.wakeups import announce
from game.play.models import Game, Origin, Status
from game.play.terms import Counts
from leaderboards.models import NO_TIME, Result, Streak, Tally
from leaderboards.streaks import extend_streaks, streak_of
from leaderboards.tallying import save_tallies, tallied


class Records(NamedTuple):
    """All that the boards hold about one player."""

    results: list[Result]
    tallies: list[Tally]
    streaks: list[Streak]


def leaderboard_topic(rules_key: str) -> str:
    return f"leaderboards/{rules_key}"


def record_wins(wins: Iterable[Game], **_: Any) -> None:
    results = [_result_of(game, game.player) for game in wins if _is_shown(game, game.player)]
    Result.objects.bulk_create(results)
    save_tallies(tallied(results, Tally.objects.all()))
    extend_streaks(results)
    announce_boards({result.rules_key for result in results})


def record_games(game_ids: Collection[str]) -> None:
    """Those of them that are wins with no result yet."""
    record_wins(unrecorded_wins(Game.objects.filter(pk__in=game_ids)))


def record_adopted(game_ids: Collection[str], **_: Any) -> None:
    """The guest's own tallies are hidden already, and go with the guest."""
    Result.objects.filter(game__in=game_ids).delete()
    record_games(game_ids)


def unrecorded_wins(games: QuerySet[Game]) -> QuerySet[Game]:
    wins = games.filter(status=Status.WON, flag_reason="", result=None)
    return wins.exclude(origin=Origin.WATCHED).select_related("deal", "player")


def records_of(player: User, wins: Iterable[Game]) -> Records:
    results = [_result_of(game, player) for game in wins if _is_shown(game, player)]
    streak = streak_of(results)
    return Records(results, tallied(results, Tally.objects.none()), [streak] if streak else [])


def announce_ratings(rules_key: str, **_: Any) -> None:
    announce_boards([rules_key])


def _is_shown(win: Game, player: User) -> bool:
    return player.is_active and not win.flagged and win.origin != Origin.WATCHED


def _result_of(game: Game, player: User) -> Result:
    return Result(
        game_id=game.pk,
        player_id=player.pk,
        by_bot=player.is_bot,
        rules_key=game.deal.rules_key,
        # The deal's board would name everyone who was in the room.
        deal_number=None if game.private else game.deal.number,
        second_hand=game.origin != Origin.PLAYED,
        terms_key=game.terms_key,
        race_id=game.race_id,
        # A solo may be won days after it began.
        day=game.day if game.terms.counts is Counts.DAILY else game.active_at.date(),
        stars=game.stars or 0,
        time_ms=NO_TIME if game.time_ms is None or game.was_paused else game.time_ms,
        moves=game.moves,
        finished_at=game.active_at,
    )


def announce_boards(rule_sets: Iterable[str]) -> None:
    for rules_key in rule_sets:
        announce(leaderboard_topic(rules_key))


def announce_boards_of(player: User) -> None:
    announce_boards(player.results.values_list("rules_key", flat=True).distinct())
