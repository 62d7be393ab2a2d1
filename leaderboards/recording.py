"""Turns verified wins into results, tallies and streaks. The caller holds the player's lock."""

from collections.abc import Iterable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from config.bulk_sql import execute_for_rows
from game.play.live.wakeups import wakeups
from game.play.models import Game, Mode, Status
from leaderboards.board_names import boards_counting
from leaderboards.models import NO_TIME, Result, Streak, Tally
from leaderboards.streaks import extend_streak, streak_of

_COLUMNS = [field.attname for field in Tally._meta.concrete_fields if not field.primary_key]
_UPSERT = f"""INSERT INTO leaderboards_tally ({", ".join(_COLUMNS)}) VALUES {{rows}}
    ON CONFLICT (board, player_id)
    DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _COLUMNS)}"""


class Records(NamedTuple):
    """All that the boards hold about one player."""

    results: list[Result]
    tallies: list[Tally]
    streaks: list[Streak]


def leaderboard_topic(rules_key: str) -> str:
    return f"leaderboards/{rules_key}"


def record_win(game: Game, **_: Any) -> None:
    # Read under the lock: the player may have been banned, or become a bot, since the game was.
    player = User.objects.get(pk=game.player_id)
    if not _is_shown(game, player):
        return
    result = _result_of(game, player)
    result.save(force_insert=True)
    rows = Tally.objects.filter(player=player, board__in=list(boards_counting(result)))
    _save_tallies(_tallied([result], {tally.board: tally for tally in rows}))
    if result.mode == Mode.DAILY:
        extend_streak(result)
    _announce({result.rules_key})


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

    Result.objects.bulk_create(records.results, batch_size=500)
    _save_tallies(records.tallies)
    Streak.objects.bulk_create(records.streaks)
    _announce(rule_sets | {result.rules_key for result in records.results})


def records_of(player: User, wins: Iterable[Game]) -> Records:
    results = [_result_of(game, player) for game in wins if _is_shown(game, player)]
    streak = streak_of(results)
    return Records(results, still_shown(_tallied(results, {})), [streak] if streak else [])


def still_shown(tallies: Iterable[Tally]) -> list[Tally]:
    today = timezone.now().date()
    return [tally for tally in tallies if tally.is_current(today)]


def announce_departure(player: User, **_: Any) -> None:
    _announce(set(player.results.values_list("rules_key", flat=True)))


def _is_shown(win: Game, player: User) -> bool:
    return player.is_active and not win.flagged


def _result_of(game: Game, player: User) -> Result:
    return Result(
        game=game,
        player=player,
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


def _tallied(results: Iterable[Result], tallies: dict[str, Tally]) -> list[Tally]:
    for result in results:
        for board, last_day in boards_counting(result).items():
            if board not in tallies:
                tallies[board] = Tally(board=board, last_day=last_day, player_id=result.player_id)
            _count(result, tallies[board])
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
    execute_for_rows(_UPSERT, list(map(attrgetter(*_COLUMNS), tallies)))


def _announce(rule_sets: Iterable[str]) -> None:
    for rules_key in rule_sets:
        transaction.on_commit(partial(wakeups.announce, leaderboard_topic(rules_key)))
