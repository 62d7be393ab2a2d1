"""Adds wins up into tallies."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet

from game.play.log.row_sql import save_rows
from leaderboards.board_names import boards_counting, is_deal_board
from leaderboards.models import Result, Tally

_TALLIED = (
    *("last_day", "second_hand", "wins", "stars", "stars_at"),
    *("time_ms", "time_at", "time_game", "moves", "moves_at", "moves_game"),
)


class Sum(NamedTuple):
    """What some wins come to. A best is its figure, when it was set, and its game."""

    wins: int
    stars: int
    latest: datetime
    fastest: tuple[int, datetime, str]
    shortest: tuple[int, datetime, str]

    @classmethod
    def of_result(cls, result: Result) -> "Sum":
        at, game_id = result.finished_at, result.game_id
        return cls(1, result.stars, at, (result.time_ms, at, game_id), (result.moves, at, game_id))

    @classmethod
    def of_tally(cls, tally: Tally) -> "Sum":
        fastest = tally.time_ms, tally.time_at, tally.time_game
        shortest = tally.moves, tally.moves_at, tally.moves_game
        return cls(tally.wins, tally.stars, tally.stars_at, fastest, shortest)


def tallied(results: Sequence[Result], stored: QuerySet[Tally]) -> list[Tally]:
    """The rows that count any of the results, with the results added."""
    counting = list(map(boards_counting, results))
    players = {result.player_id for result in results}
    rows = stored.filter(player__in=players, board__in=set(chain(*counting)))
    before = {(tally.board, tally.player_id): tally for tally in rows}
    tallies: dict[tuple[str, int], Tally] = {}
    for result, boards in zip(results, counting, strict=True):
        win = Sum.of_result(result)
        for board, last_day in boards.items():
            key = board, result.player_id
            if key not in tallies:
                tallies[key] = before.get(key) or Tally(
                    board=board, last_day=last_day, player_id=result.player_id
                )
            if is_deal_board(board):
                _add_on_deal(tallies[key], win, result.second_hand)
            else:
                add_to(tallies[key], win)
    return list(tallies.values())


def add_to(tally: Tally, more: Sum) -> None:
    """The order of additions does not matter, and of equal bests the earlier stands."""
    so_far = Sum.of_tally(tally) if tally.wins else more
    tally.wins += more.wins
    tally.stars += more.stars
    tally.stars_at = max(so_far.latest, more.latest)
    tally.time_ms, tally.time_at, tally.time_game = min(so_far.fastest, more.fastest)
    tally.moves, tally.moves_at, tally.moves_game = min(so_far.shortest, more.shortest)


def _add_on_deal(tally: Tally, win: Sum, second_hand: bool) -> None:
    """Second-hand wins stand in, as one, only until the player has played a win."""
    if second_hand and tally.second_hand is False:
        return
    if second_hand != tally.second_hand:
        tally.second_hand, tally.wins, tally.stars = second_hand, 0, 0
    stars = max(tally.stars, win.stars)
    add_to(tally, win)
    if second_hand:
        tally.wins, tally.stars = 1, stars


def save_tallies(tallies: list[Tally]) -> None:
    save_rows(Tally, ("board", "player_id"), _TALLIED, tallies)
