"""Hints, which are logged, and so counted, before they are shown."""

from datetime import datetime
from typing import TypedDict

from accounts.models import User
from game import solver
from game.engine.actions import Command
from game.engine.errors import EngineError
from game.engine.moves import Move, parse_move
from game.play.deals.solver_gate import solver_turn
from game.play.log.ledger import Ledger, action_refusal
from game.play.log.playing import amend
from game.play.refusals import GameOverError


class HintJson(TypedDict):
    move: str | None
    verdict: solver.Verdict
    seq: int
    undos: int | None


def give_hint(game_id: str, player: User | None, seq: int, now: datetime) -> HintJson:
    """The hint that is, or now becomes, action number `seq`. Finding no move logs nothing."""
    found: solver.Hint | None = None

    def with_hint(ledger: Ledger) -> Ledger:
        nonlocal found
        ledger.require_no_gap(seq)
        if seq <= ledger.seq:
            ledger.require_logged(seq, Command.HINT)
            return ledger
        _require_hint_allowed(ledger, now)
        with solver_turn(ledger.game.player_id):
            found = solver.find_hint(ledger.state, _latest_line(ledger))
        if found.move is None:
            return ledger
        return ledger.with_action(Command.HINT, now, " ".join(map(str, (found.move, *found.line))))

    ledger = amend(game_id, player, now, with_hint)
    if found is not None and ledger.seq < seq:
        return {"move": None, "verdict": found.verdict, "seq": ledger.seq, "undos": found.undos}
    # A hint that came with a submitted game has no advice on record.
    move = ledger.entries[seq - 1].advice.partition(" ")[0] or None
    verdict = solver.Verdict.WINNABLE if move else solver.Verdict.UNKNOWN
    return {"move": move, "verdict": verdict, "seq": seq, "undos": None}


def _require_hint_allowed(ledger: Ledger, now: datetime) -> None:
    if not ledger.is_open:
        raise GameOverError
    ledger.require_started(now)
    try:
        ledger.game.terms.require_allowed(Command.HINT)
        ledger.state.after(Command.HINT)
    except EngineError as error:
        raise action_refusal(error, ledger.seq + 1, Command.HINT) from None


def _latest_line(ledger: Ledger) -> tuple[Move, ...]:
    """The plan behind the last hint. Keeping to it is what stops hints from going in circles."""
    advice = next((entry.advice for entry in reversed(ledger.entries) if entry.advice), "")
    return tuple(map(parse_move, advice.split()[1:]))
