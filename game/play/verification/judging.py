"""Judges finished games, trusting only the deal and the log. Safe to run twice."""

import logging
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

from django.db import InterfaceError, OperationalError, transaction

from accounts.locks import lock_players
from game import solver
from game.live.jobs import enqueue
from game.play.jobs import Job
from game.play.log.ledger import Ledger
from game.play.log.store import announce_change, read_ledger, read_ledgers
from game.play.models import Game, Status
from game.play.signals import games_lost, games_verified
from game.play.verification.fair_play import flag_reasons

logger = logging.getLogger(__name__)

_PREMISES = ("pk", "player_id", "terms_key", "clock_stepped")
_JUDGEMENT = (
    *("status", "moves", "cards_home", "active_at", "stars", "time_ms", "was_paused"),
    *("flag_reason", "verdict", "rejection"),
)


def verify_games(game_ids: Collection[str]) -> None:
    """Many together take the same few queries as one."""
    try:
        _verify(game_ids)
    except (OperationalError, InterfaceError):
        raise  # No game's fault. The sweeper queues them again.
    except Exception:
        if len(game_ids) == 1:
            raise
        logger.exception("Verifying %d games together failed", len(game_ids))
        # Each alone, so that one's trouble holds up no other.
        for game_id in game_ids:
            enqueue(Job.VERIFY_GAMES, game_id)


def _verify(game_ids: Collection[str]) -> None:
    finished = []
    for ledger in read_ledgers(Game.objects.filter(pk__in=game_ids, status=Status.VERIFYING)):
        if ledger.fault or ledger.state.won:
            finished.append(ledger)
        else:
            # That needs a search, which must not hold up other players' results.
            enqueue(Job.JUDGE_UNFINISHED, ledger.game.pk)
    if finished:
        _settle(finished)


def judge_unfinished(game_id: str) -> None:
    """Says whether a legal game that stopped short could still have been won."""
    ledger = read_ledger(game_id)
    if ledger.status == Status.VERIFYING:
        ledger.game.verdict = solver.solve(ledger.state.board, ledger.state.rules).verdict
        _settle([ledger])


def findings_of(ledger: Ledger) -> dict[str, Any]:
    """The fields of a finished game, as its log has them."""
    state, fault = ledger.state, ledger.fault
    findings = {
        "status": Status.LOST,
        "moves": state.moves,
        "cards_home": state.board.cards_home,
        "active_at": ledger.active_at,
        "stars": None,
        "time_ms": None,
    }
    if fault:
        rejection = {
            "seq": fault.seq,
            "action": fault.action[:80],
            "reason": fault.error.code,
            "message": str(fault),
        }
        return findings | {"status": Status.REJECTED, "rejection": rejection}
    if state.won:
        return findings | {
            "status": Status.WON,
            "stars": state.stars,
            "time_ms": ledger.clock.last_reading if ledger.game.is_timed else None,
            "was_paused": ledger.clock.was_paused,
        }
    return findings


def _settle(ledgers: Sequence[Ledger]) -> None:
    for ledger in ledgers:
        vars(ledger.game).update(findings_of(ledger))
    # Before the transaction, which on SQLite makes every player's move wait.
    reasons = flag_reasons([ledger for ledger in ledgers if ledger.game.status == Status.WON])
    for ledger in ledgers:
        ledger.game.flag_reason = reasons.get(ledger.game.pk, "")
    _record([ledger.game for ledger in ledgers])


@transaction.atomic
def _record(judged: Sequence[Game]) -> None:
    # The players first, as everywhere. If a game has changed hands, the sweeper tries again.
    players = lock_players({game.player_id for game in judged})
    waiting = Game.objects.filter(pk__in=[game.pk for game in judged], status=Status.VERIFYING)
    unchanged = set(waiting.values_list(*_PREMISES))
    games = [game for game in judged if attrgetter(*_PREMISES)(game) in unchanged]
    # Each exists. `bulk_update` would build a CASE for every cell, while every move waits.
    Game.objects.bulk_create(
        games, update_conflicts=True, unique_fields=("id",), update_fields=_JUDGEMENT
    )
    for game in games:
        # The player may have been banned, or become a bot, since the game was read.
        game.player = players[game.player_id]
        announce_change(game)
    if wins := [game for game in games if game.status == Status.WON]:
        games_verified.send(Game, wins=wins)
    if lost := [game for game in games if game.status != Status.WON]:
        games_lost.send(Game, games=lost)
