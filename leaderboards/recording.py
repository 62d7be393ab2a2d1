"""Turns verified wins into results, tallies and streaks. The caller holds the players' locks."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from common import server_time
from game.live.wakeups import announce
from game.play.models import Game, Origin, Status
from game.play.terms import Counts
from leaderboards.board_names import boards_counting, is_deal_board
from leaderboards.models import NO_TIME, Result, Streak, Tally
from leaderboards.streaks import extend_streaks, streak_of

_TALLIED = (
    *("second_hand", "wins", "stars", "stars_at"),
    *("time_ms", "time_at", "time_game", "moves", "moves_at", "moves_game"),
)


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
    _save_tallies(_tallied(results, Tally.objects.all()))
    extend_streaks(results)
    announce_boards({result.rules_key for result in results})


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

    Result.objects.bulk_create(records.results)
    _save_tallies(records.tallies)
    Streak.objects.bulk_create(records.streaks)
    announce_boards(rule_sets | {result.rules_key for result in records.results})


def records_of(player: User, wins: Iterable[Game]) -> Records:
    results = [_result_of(game, player) for game in wins if _is_shown(game, player)]
    streak = streak_of(results)
    return Records(
        results, still_shown(_tallied(results, Tally.objects.none())), [streak] if streak else []
    )


def still_shown(tallies: Iterable[Tally]) -> list[Tally]:
    today = server_time.now().date()
    return [tally for tally in tallies if tally.is_current(today)]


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
            (_count_on_deal if is_deal_board(board) else _count)(result, tallies[key])
    return list(tallies.values())


def _count_on_deal(result: Result, tally: Tally) -> None:
    """Second-hand wins stand in, as one, only until the player has played a win."""
    if result.second_hand and tally.second_hand is False:
        return
    if result.second_hand != tally.second_hand:
        tally.second_hand, tally.wins, tally.stars = result.second_hand, 0, 0
    stars = max(tally.stars, result.stars)
    _count(result, tally)
    if result.second_hand:
        tally.wins, tally.stars = 1, stars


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
    for tally in tallies:
        tally.pk = None  # Django would save the new rows and the old in a statement each.
    Tally.objects.bulk_create(
        tallies, update_conflicts=True, unique_fields=("board", "player"), update_fields=_TALLIED
    )


def announce_boards(rule_sets: Iterable[str]) -> None:
    for rules_key in rule_sets:
        announce(leaderboard_topic(rules_key))
