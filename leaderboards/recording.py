"""Turns verified wins into results, tallies and streaks. The caller holds the players' locks."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from config.bulk_sql import save_all
from game.play.live.wakeups import wakeups
from game.play.models import Game, Mode, Status
from leaderboards.board_names import boards_counting
from leaderboards.models import NO_TIME, Result, Streak, Tally
from leaderboards.streaks import extend_streaks, streak_of


class Records(NamedTuple):
    """All that the boards hold about one player."""

    results: list[Result]
    tallies: list[Tally]
    streaks: list[Streak]


def leaderboard_topic(rules_key: str) -> str:
    return f"leaderboards/{rules_key}"


def record_wins(wins: Iterable[Game], **_: Any) -> None:
    results = [_result_of(game, game.player) for game in wins if _is_shown(game, game.player)]
    save_all(Result, results)
    _save_tallies(_tallied(results, Tally.objects.all()))
    extend_streaks([result for result in results if result.mode == Mode.DAILY])
    _announce({result.rules_key for result in results})


def rebuild_player(player_id: int, **_: Any) -> None:
    """Derives a player's records from their games again."""
    player = User.objects.get(pk=player_id)
    records = records_of(player, player.games.filter(status=Status.WON).select_related("deal"))

    # By game, not by player: some may just have changed hands.
    outdated = Result.objects.filter(game__player=player)
    rule_sets = set(outdated.values_list("rules_key", flat=True))
    outdated.delete()
    Tally.objects.filter(player=player).delete()
    Streak.objects.filter(player=player).delete()

    save_all(Result, records.results)
    _save_tallies(records.tallies)
    Streak.objects.bulk_create(records.streaks)
    _announce(rule_sets | {result.rules_key for result in records.results})


def records_of(player: User, wins: Iterable[Game]) -> Records:
    results = [_result_of(game, player) for game in wins if _is_shown(game, player)]
    streak = streak_of(results)
    return Records(
        results, still_shown(_tallied(results, Tally.objects.none())), [streak] if streak else []
    )


def still_shown(tallies: Iterable[Tally]) -> list[Tally]:
    today = timezone.now().date()
    return [tally for tally in tallies if tally.is_current(today)]


def announce_departure(player: User, **_: Any) -> None:
    _announce(set(player.results.values_list("rules_key", flat=True)))


def _is_shown(win: Game, player: User) -> bool:
    return player.is_active and not win.flagged


def _result_of(game: Game, player: User) -> Result:
    return Result(
        game_id=game.pk,
        player_id=player.pk,
        by_bot=player.is_bot,
        rules_key=game.deal.rules_key,
        deal_number=game.deal.number,
        mode=game.mode,
        race_id=game.race_id,
        day=game.day,
        stars=game.stars or 0,
        time_ms=NO_TIME if game.time_ms is None or game.was_paused else game.time_ms,
        moves=game.moves,
        finished_at=game.active_at,
    )


def _tallied(results: Sequence[Result], stored: QuerySet[Tally]) -> list[Tally]:
    """The rows that count any of the results, with the results added."""
    counting = list(map(boards_counting, results))
    players = {result.player_id for result in results}
    rows = stored.filter(player__in=players, board__in=set(chain(*counting)))
    before = {(tally.board, tally.player_id): tally for tally in rows}
    tallies: dict[tuple[str, int], Tally] = {}
    for result, boards in zip(results, counting, strict=True):
        for board, last_day in boards.items():
            key = board, result.player_id
            if key not in tallies:
                tallies[key] = before.get(key) or Tally(
                    board=board, last_day=last_day, player_id=result.player_id
                )
            _count(result, tallies[key])
    return list(tallies.values())


def _count(result: Result, tally: Tally) -> None:
    """The order of results does not matter, and of equal bests the earlier stands."""
    is_first, at, game_id = tally.wins == 0, result.finished_at, result.game_id
    tally.wins += 1
    tally.stars += result.stars
    tally.stars_at = at if is_first else max(at, tally.stars_at)
    time, moves = (result.time_ms, at, game_id), (result.moves, at, game_id)
    if is_first or time < (tally.time_ms, tally.time_at, tally.time_game):
        tally.time_ms, tally.time_at, tally.time_game = time
    if is_first or moves < (tally.moves, tally.moves_at, tally.moves_game):
        tally.moves, tally.moves_at, tally.moves_game = moves


def _save_tallies(tallies: list[Tally]) -> None:
    save_all(Tally, tallies, unique=("board", "player_id"))


def _announce(rule_sets: Iterable[str]) -> None:
    for rules_key in rule_sets:
        transaction.on_commit(partial(wakeups.announce, leaderboard_topic(rules_key)))
