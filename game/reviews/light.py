"""The "still winnable?" light. It shines only in a practice game whose log holds a hint."""

from datetime import datetime
from typing import TypedDict

from accounts.models import User
from common.refusals import RefusalError
from game import solver
from game.engine.actions import Command
from game.engine.errors import EngineError
from game.play.deals.guard import guard_on_game
from game.play.deals.solver_gate import solver_turn
from game.play.log.ledger import Ledger, action_refusal
from game.play.log.playing import amend
from game.play.refusals import GameOverError, GuardedError

LOOK_BUDGET = solver.Budget(positions=300_000)


class LightJson(TypedDict):
    """Whether the position after `seq` actions can still be won."""

    verdict: solver.Verdict
    seq: int


def look(game_id: str, player: User | None, now: datetime) -> LightJson:
    """Judges the game's position. The first look logs a hint, unless the game has had one."""
    verdict = solver.Verdict.UNKNOWN

    def paid_for(ledger: Ledger) -> Ledger:
        nonlocal verdict
        _require_light_allowed(ledger, player, now)
        if not ledger.state.hints:
            try:
                ledger = ledger.with_action(Command.HINT, now)
            except EngineError as error:
                raise action_refusal(error, ledger.seq + 1, Command.HINT) from None
        with solver_turn(ledger.game.player_id):
            verdict = solver.solve(ledger.state.board, ledger.state.rules, LOOK_BUDGET).verdict
        return ledger

    seq = amend(game_id, player, now, paid_for).seq
    return {"verdict": verdict, "seq": seq}


def _require_light_allowed(ledger: Ledger, player: User | None, now: datetime) -> None:
    if not ledger.game.terms.light:
        raise RefusalError("practice_only", "The light is for practice games.", status=403)
    if reason := guard_on_game(ledger, player, now):
        raise GuardedError(reason)
    if not ledger.is_open:
        raise GameOverError
