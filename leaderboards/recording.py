"""Turns verified wins into results and tallies. The caller holds the player's lock."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.db import transaction

from game.play.live.wakeups import wakeups
from game.play.models import Game, Status
from leaderboards.board_names import boards_counting
from leaderboards.models import NO_TIME, Result, Tally

_FIGURES = [
    field.name
    for field in Tally._meta.concrete_fields
    if field.name not in ("id", "board", "player")
]


def leaderboard_topic(rules_key: str) -> str:
    return f"leaderboards/{rules_key}"


def record_win(game: Game, **_: Any) -> None:
    if game.flagged:
        return
    result = _result_of(game)
    result.save(force_insert=True)
    rows = Tally.objects.filter(player_id=game.player_id, board__in=list(boards_counting(result)))
    _add_to_tallies([result], {tally.board: tally for tally in rows})
    _announce({result.rules_key})


def rebuild_player(player_id: int, **_: Any) -> None:
    """Derives a player's results and tallies from their games again."""
    wins = Game.objects.filter(player_id=player_id, status=Status.WON)
    # By game, not by player: some may just have changed hands.
    outdated = Result.objects.filter(game__player_id=player_id)
    rule_sets = set(outdated.values_list("rules_key", flat=True))
    outdated.delete()
    Tally.objects.filter(player_id=player_id).delete()

    results = [_result_of(game) for game in wins.filter(flag_reason="").select_related("deal")]
    Result.objects.bulk_create(results, batch_size=500)
    _add_to_tallies(results, {})
    _announce(rule_sets | {result.rules_key for result in results})


def _result_of(game: Game) -> Result:
    return Result(
        game=game,
        player_id=game.player_id,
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


def _add_to_tallies(results: Iterable[Result], tallies: dict[str, Tally]) -> None:
    for result in results:
        for board in boards_counting(result):
            _count(
                result, tallies.setdefault(board, Tally(board=board, player_id=result.player_id))
            )
    for tally in tallies.values():
        tally.pk = None  # So that old and new rows go in one statement, matched by board.
    Tally.objects.bulk_create(
        tallies.values(),
        batch_size=500,
        update_conflicts=True,
        unique_fields=["board", "player"],
        update_fields=_FIGURES,
    )


def _count(result: Result, tally: Tally) -> None:
    """The order of results does not matter, and of equal bests the earlier stands."""
    is_first, at, game_id = tally.wins == 0, result.finished_at, result.game_id
    tally.wins += 1
    tally.stars += result.stars
    tally.stars_at = at if is_first else max(at, tally.stars_at)
    if is_first or (result.time_ms, at) < (tally.time_ms, tally.time_at):
        tally.time_ms, tally.time_at, tally.time_game = result.time_ms, at, game_id
    if is_first or (result.moves, at) < (tally.moves, tally.moves_at):
        tally.moves, tally.moves_at, tally.moves_game = result.moves, at, game_id


def _announce(rule_sets: Iterable[str]) -> None:
    for rules_key in rule_sets:
        transaction.on_commit(partial(wakeups.announce, leaderboard_topic(rules_key)))
