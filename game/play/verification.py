"""Judges finished games, trusting only the deal and the log. Safe to run twice."""

from typing import Any

from django.db import transaction

from accounts.services import lock_player
from game import solver
from game.play.fair_play import flag_reason
from game.play.jobs import Job, enqueue
from game.play.ledger import Ledger
from game.play.models import Game, Status
from game.play.signals import game_verified
from game.play.store import announce_change, read_ledger


def verify_game(game_id: str) -> None:
    ledger = read_ledger(game_id)
    if ledger.status != Status.VERIFYING:
        return
    if ledger.fault or ledger.state.won:
        _settle(ledger)
    else:
        # That needs a search, which must not hold up other players' results.
        enqueue(Job.JUDGE_UNFINISHED, game_id)


def judge_unfinished(game_id: str) -> None:
    """Says whether a legal game that stopped short could still have been won."""
    ledger = read_ledger(game_id)
    if ledger.status == Status.VERIFYING:
        _settle(ledger, verdict=solver.solve(ledger.state.board, ledger.state.rules).verdict)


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
            "time_ms": None if ledger.game.submitted else ledger.clock.last_reading,
            "was_paused": ledger.clock.was_paused,
        }
    return findings


@transaction.atomic
def _settle(ledger: Ledger, **more: Any) -> None:
    game, findings = ledger.game, findings_of(ledger) | more
    # The player first, as everywhere. If the game has changed hands, the sweeper tries again.
    lock_player(game.player_id)
    is_win = findings["status"] == Status.WON
    if is_win:
        findings["flag_reason"] = flag_reason(ledger)
    waiting = Game.objects.filter(pk=game.pk, status=Status.VERIFYING, player_id=game.player_id)
    if not waiting.filter(mode=game.mode).update(**findings):
        return
    for field, value in findings.items():
        setattr(game, field, value)
    if is_win:
        game_verified.send(Game, game=game)
    announce_change(game)
