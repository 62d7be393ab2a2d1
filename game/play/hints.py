"""Hints, which are logged, and so counted, before they are shown."""

from datetime import datetime
from typing import TypedDict

from accounts.models import User
from game import solver
from game.engine.actions import Command
from game.engine.errors import EngineError
from game.engine.moves import Move, parse_move
from game.engine.reasons.gains import Reason, reason_for
from game.engine.state import GameState
from game.play.deals.solver_gate import solver_turn
from game.play.log.ledger import Ledger, action_refusal
from game.play.log.playing import amend
from game.play.refusals import GameOverError


class HintJson(TypedDict):
    """`reason` says why `move` is good, and is null when that is."""

    move: str | None
    reason: Reason | None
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
    hint: HintJson = {
        "move": None,
        "reason": None,
        "verdict": solver.Verdict.UNKNOWN,
        "seq": seq,
        "undos": None,
    }
    if found is not None and ledger.seq < seq:
        return hint | {"verdict": found.verdict, "seq": ledger.seq, "undos": found.undos}
    # A hint that came with a submitted game has no advice on record.
    if not (advice := ledger.entries[seq - 1].advice):
        return hint
    move, *line = map(parse_move, advice.split())
    reason = _reason(line, _state_at(ledger, seq))
    return hint | {"move": str(move), "reason": reason, "verdict": solver.Verdict.WINNABLE}


def _state_at(ledger: Ledger, seq: int) -> GameState:
    return (ledger if seq == ledger.seq else Ledger.of(ledger.game, ledger.entries[:seq])).state


def _reason(line: list[Move], state: GameState) -> Reason:
    """A hint's line is logged from the start of the game, so its reason needs no storing."""
    played = sum(len(taken.step) for taken in state.undo_stack)
    return reason_for(line[played:], state.board, state.rules)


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
