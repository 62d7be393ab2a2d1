"""Whether a line solves a puzzle. Any line may, and not only the one that is stored."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from game import solver
from game.engine.autoplay import finishing_moves
from game.engine.board import Board
from game.engine.errors import EngineError
from game.engine.moves import Move, parse_move
from game.engine.referee import apply_move, apply_moves
from game.engine.rules import Rules
from game.learning.puzzles.generator.problems import Problem, counted_moves
from game.play.deals.solver_gate import solver_turn
from game.play.log.ledger import action_refusal

PROOF_BUDGET = solver.Budget(positions=300_000)


class Failure(StrEnum):
    NOT_REACHED = "not_reached"
    OVER_PAR = "over_par"
    # It reaches the goal, but a complete search finds no win from there.
    LOSES = "loses"


class Line(NamedTuple):
    moves: tuple[Move, ...]
    end: Board


def played_out(board: Board, texts: Sequence[str], rules: Rules) -> Line:
    """Refuses the first move that is malformed or illegal, and says which it was."""
    moves = []
    for number, text in enumerate(texts, start=1):
        try:
            moves.append(parse_move(text))
            board = apply_move(board, moves[-1], rules)
        except EngineError as error:
            raise action_refusal(error, number, text) from None
    return Line(tuple(moves), board)


def failure_of(line: Line, problem: Problem, player_id: int) -> Failure | None:
    """None if it is a solution. Call it outside a transaction: it may search."""
    rules = problem.rules
    if not problem.is_reached(line.end):
        return Failure.NOT_REACHED
    if counted_moves(line.moves) > problem.par:
        return Failure.OVER_PAR
    proven = apply_moves(problem.board, problem.moves, rules)
    if line.end == proven or finishing_moves(line.end, rules) is not None:
        return None
    with solver_turn(player_id):
        verdict = solver.solve(line.end, rules, PROOF_BUDGET).verdict
    return Failure.LOSES if verdict is solver.Verdict.IMPOSSIBLE else None
