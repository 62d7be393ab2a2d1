"""CPU time to review a game of 100 moves, on one core.

python -m benchmarks.review [--games N] [--rules KEY]
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from itertools import count, islice

from game import solver
from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.moves import HOME, Move
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.reviews.analysis.course import Course
from game.reviews.analysis.findings import findings_of
from game.reviews.analysis.inquiry import Inquiry

MOVES = 100
TARGET_SECONDS = 5
_PLAYER = solver.Budget(positions=50_000)

Player = Callable[[Board, Rules, random.Random], list[Move]]


def won(board: Board, rules: Rules, rng: random.Random) -> list[Move]:
    """The first solution that the solver comes upon, which is seldom a short one."""
    return list(solver.solve(board, rules, _PLAYER).moves)


def careless(board: Board, rules: Rules, rng: random.Random) -> list[Move]:
    """One move in five is random. If one loses the game, so is every move after it."""
    moves: list[Move] = []
    plan: list[Move] = []
    while len(moves) < MOVES and (options := list(legal_moves(board, rules))):
        plan = plan or list(solver.solve(board, rules, _PLAYER).moves)
        if plan and rng.random() > 0.2:
            moves.append(plan.pop(0))
        else:
            moves.append(rng.choice(options))
            plan = []
        board = apply_move(board, moves[-1], rules)
    return moves


def thrown(board: Board, rules: Rules, rng: random.Random) -> list[Move]:
    """A sound opening, then random moves that send nothing home."""
    moves = won(board, rules, rng)[: rng.randrange(25)]
    for move in moves:
        board = apply_move(board, move, rules)
    while len(moves) < MOVES and (
        options := [move for move in legal_moves(board, rules) if move.target != HOME]
    ):
        moves.append(rng.choice(options))
        board = apply_move(board, moves[-1], rules)
    return moves


def endless(board: Board, rules: Rules, rng: random.Random) -> list[str]:
    """The longest log allowed: a won game, with a random side line at every turn."""
    log: list[str] = []
    line = won(board, rules, rng)
    for move in line:
        here, end = board, len(log) + 5000 // len(line) - 1
        depth = 0
        while len(log) + depth + 2 <= end:
            options = [move for move in legal_moves(here, rules) if move.target != HOME]
            if options and depth < 6:
                log.append(str(aside := rng.choice(options)))
                here, depth = apply_move(here, aside, rules), depth + 1
            elif depth:
                log += ["undo"] * depth
                here, depth = board, 0
            else:
                break
        log += ["undo"] * depth + [str(move)]
        board = apply_move(board, move, rules)
    return log


def measure(name: str, games: list[tuple[Board, list[str]]], rules: Rules) -> None:
    seconds, positions, lost, named, detours, undecided = [], [], 0, 0, 0, 0
    for board, log in games:
        began = time.process_time()
        inquiry = Inquiry(course := Course(board, rules, log))
        for _ in inquiry.run():
            pass
        found = findings_of(course)
        seconds.append(time.process_time() - began)
        positions.append(inquiry.spent)
        lost += course.stops[-1].impossible
        named += found["losing_seq"] is not None
        detours += sum(move["kind"] == "detour" for move in found["key_moves"])
        undecided += sum(stop.verdict is solver.Verdict.UNKNOWN for stop in course.stops)
    actions = sum(len(log) for _, log in games)
    print(
        f"{name:9} {len(games):5} {actions // len(games):7} {statistics.median(seconds):8.2f} "
        f"{max(seconds):7.2f} {max(positions):14,} {f'{named} of {lost}':>12} "
        f"{detours / len(games):7.1f} {undecided / actions:9.1%}"
    )


def hundred_move_games(player: Player, rules: Rules, games: int) -> list[tuple[Board, list[str]]]:
    """From deal 1 up, leaving out games that end much sooner or later."""
    boards = ((deal_board(number, rules), random.Random(number)) for number in count(1))
    played = ((board, list(map(str, player(board, rules, rng)))) for board, rng in boards)
    longest = MOVES * 1.2 * rules.decks**2
    return list(islice((game for game in played if MOVES <= len(game[1]) <= longest), games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--rules", choices=RULE_SETS, default="medium")
    options = parser.parse_args()
    rules = RULE_SETS[options.rules]
    solver.warm_up()

    print(f"{rules.name}, {rules.cells} cells. The target is {TARGET_SECONDS} s for {MOVES} moves.")
    print("play      games actions median s worst s most positions losing named detours undecided")
    for player in (won, careless, thrown):
        measure(player.__name__, hundred_move_games(player, rules, options.games), rules)
    board = deal_board(1, rules)
    measure("endless", [(board, endless(board, rules, random.Random(1)))], rules)


if __name__ == "__main__":
    main()
