"""Steps that the tests of puzzles share."""

from game.engine.board import Board
from game.engine.moves import HOME
from game.engine.options import legal_moves
from game.engine.variants import MEDIUM
from game.learning.puzzles.models import Puzzle
from game.reviews.reviewing import review_game
from tests.races.racing import ok
from tests.reviews.games import BLUNDER_SEQ, THROWN, played


def solution_of(puzzle):
    return Puzzle.objects.get(pk=puzzle["id"]).solution.split()


def wrong_move(puzzle, solution):
    moves = legal_moves(Board.from_json(puzzle["board"]), MEDIUM)
    return next(str(move) for move in moves if move.target != HOME and str(move) != solution[0])


def attempt(player, puzzle, moves):
    return ok(player.post(f"/puzzles/{puzzle['id']}/attempts", moves=moves))


def note(player, puzzle, moves):
    return ok(player.post(f"/puzzles/{puzzle['id']}/moves", moves=moves))


def solve_next(player, count=1):
    """The last of those that they solved."""
    for _ in range(count):
        puzzle = ok(player.get("/puzzles/next"))
        assert attempt(player, puzzle, solution_of(puzzle))["solved"]
    return puzzle


def mistake_of(player):
    """A reviewed game of theirs, and the action that lost it."""
    thrown = played(player, THROWN)["id"]
    player.post(f"/games/{thrown}/review")
    review_game(thrown)
    return {"game_id": thrown, "seq": BLUNDER_SEQ}
