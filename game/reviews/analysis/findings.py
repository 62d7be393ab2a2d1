"""What a review says, once its searches are made."""

from typing import Literal, TypedDict

from game.engine.actions import format_action
from game.engine.board import Board
from game.engine.errors import IllegalError
from game.engine.moves import HOME, parse_move
from game.engine.reasons.gains import Reason, reason_for
from game.engine.reasons.losses import Loss, loss_of
from game.engine.referee import apply_move
from game.engine.rules import Rules
from game.reviews.analysis.course import Course, Turn
from game.reviews.analysis.inquiry import LEAST_DETOUR
from game.reviews.analysis.lines import Line, follow, intents_of
from game.reviews.analysis.positions import Position
from game.solver import Verdict

MOST_DETOURS = 8
MOST_LOSING_MOVES = 20


class Judged(TypedDict):
    verdict: Verdict
    moves_left: int | None


class KeyMove(TypedDict):
    """Action number `seq`. `better` is a move from the position before it. `cost` is estimated.

    `reason` is why `better` is good, and `loss` is what a losing move gave up. A review from an
    earlier release has neither until a worker has added them.
    """

    seq: int
    kind: Literal["losing", "detour"]
    played: str
    better: str
    cost: int | None
    taken_back: bool
    reason: Reason | None
    loss: Loss | None


class LosingSpan(TypedDict):
    """One of these actions lost the game, but the solver could not tell which."""

    first_seq: int
    last_seq: int


class Findings(TypedDict):
    positions: list[Judged]
    key_moves: list[KeyMove]
    losing_seq: int | None
    lost_within: LosingSpan | None


def findings_of(course: Course) -> Findings:
    kept = {turn.seq for turn in course.kept}
    # Of the same step from the same position, the one that stood, or else the last.
    ranked = sorted(course.turns, key=lambda turn: turn.seq in kept)
    turns = list({(turn.before, turn.after): turn for turn in ranked}.values())

    losing = sorted(filter(_loses, turns), key=lambda turn: turn.seq not in kept)
    detours = sorted(filter(_is_detour, turns), key=lambda turn: -turn.cost)
    noted = sorted(losing[:MOST_LOSING_MOVES] + detours[:MOST_DETOURS], key=lambda turn: turn.seq)
    losing_seq = next((turn.seq for turn in course.kept if _loses(turn)), None)
    return {
        "positions": [
            {"verdict": stop.verdict, "moves_left": stop.finish.length if stop.finish else None}
            for stop in course.stops
        ],
        "key_moves": [_key_move(turn, turn.seq not in kept, course.rules) for turn in noted],
        "losing_seq": losing_seq,
        "lost_within": None if losing_seq else _lost_within(course),
    }


def _loses(turn: Turn) -> bool:
    """Only on proof: a win was found before the step, and a complete search found none after."""
    return turn.before.finish is not None and turn.after.impossible


def _is_detour(turn: Turn) -> bool:
    return turn.cost >= LEAST_DETOUR and turn.after.measured


def _lost_within(course: Course) -> LosingSpan | None:
    suspects = [
        turn for turn in course.kept if not turn.after.finish and not turn.before.impossible
    ]
    if suspects and suspects[0].before.finish and suspects[-1].after.impossible:
        return {"first_seq": suspects[0].seq, "last_seq": suspects[-1].seq}
    return None


def _key_move(turn: Turn, taken_back: bool, rules: Rules) -> KeyMove:
    win = _decision_first(turn.before, rules)
    move: KeyMove = {
        "seq": turn.seq,
        "kind": "losing" if _loses(turn) else "detour",
        "played": format_action(turn.step),
        "better": str(win[0]),
        "cost": turn.cost or None,
        "taken_back": taken_back,
        "reason": None,
        "loss": None,
    }
    return explained(move, win, turn.before.board, rules)


def explained(move: KeyMove, win: Line, board: Board, rules: Rules) -> KeyMove:
    """`win` starts with the better move, from the position before the key move."""
    played = tuple(map(parse_move, move["played"].split()))
    return move | {
        "reason": reason_for(win, board, rules),
        "loss": loss_of(played, win, board, rules) if move["kind"] == "losing" else None,
    }


def _decision_first(position: Position, rules: Rules) -> Line:
    """The best finish. Where it opens by sending cards home and need not, that is put off.

    Sending an ace home is seldom what the player missed; the move after it is.
    """
    assert position.finish
    line, board = tuple(position.finish.moves()), position.board
    decision = next((move for move in line if move.target != HOME), line[0])
    try:
        rest = follow(intents_of(line, board, rules), apply_move(board, decision, rules), rules)
    except IllegalError:
        return line
    return (decision, *rest) if rest is not None and len(rest) < len(line) else line
