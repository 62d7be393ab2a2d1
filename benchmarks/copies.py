"""How alike independent wins of one deal are, and how many disguised copies are caught.

    python -m benchmarks.copies [--difficulty easy] [--deals 20] [--players 60]

The players are simulated. Each follows a plan from our own solver, and now and then makes a move
of its own instead, so they agree far more than people who think for themselves would.
"""

import argparse
from collections.abc import Sequence
from itertools import permutations
from random import Random

from tqdm import tqdm

from game import solver
from game.engine.board import Board
from game.engine.deals import deal_board
from game.engine.errors import IllegalError
from game.engine.moves import HOME, Move
from game.engine.options import legal_moves
from game.engine.referee import apply_move, apply_moves
from game.engine.rules import Rules
from game.engine.variants import DIFFICULTIES
from game.moderation.routes import SUSPECT_SHARE, copied_share, landmarks, route_of_line

# The thresholds were chosen on deals 1 to 20, so they are measured on others.
FIRST_DEAL = 101
PLANNING = solver.Budget(positions=2_000)
# How many of its moves each kind of player chooses for itself.
OWN_MOVES = {"casual": 8, "strong": 4}
OWN_MOVES_WITHIN = 20
SWAPS = (0, 1, 2, 4)


def honest_line(board: Board, rules: Rules, own_moves: int, random: Random) -> list[Move]:
    line: list[Move] = []
    plan = list(solver.solve_short(board, rules, PLANNING).moves) or list(
        solver.solve(board, rules).moves
    )
    own_turns, turn = set(random.sample(range(OWN_MOVES_WITHIN), own_moves)), 0
    while plan:
        if plan[0].target != HOME:
            if turn in own_turns:
                plan = _plan_of_its_own(board, rules, random) or plan
            turn += 1
        line.append(plan.pop(0))
        board = apply_move(board, line[-1], rules)
    return line


def _plan_of_its_own(board: Board, rules: Rules, random: Random) -> list[Move]:
    move = random.choice(list(legal_moves(board, rules)))
    rest = solver.solve_short(apply_move(board, move, rules), rules, PLANNING).moves
    return [move, *rest] if rest else []


def disguised(
    board: Board, line: Sequence[Move], rules: Rules, swaps: int, random: Random
) -> list[Move]:
    """The line with up to that many pairs of neighbouring moves played the other way round."""
    copy = list(line)
    for at in random.sample(range(len(line) - 1), len(line) - 1):
        if swaps and HOME not in (copy[at].target, copy[at + 1].target):
            swapped = [*copy[:at], copy[at + 1], copy[at], *copy[at + 2 :]]
            if _wins(board, swapped, rules):
                copy, swaps = swapped, swaps - 1
    return copy


def _wins(board: Board, line: Sequence[Move], rules: Rules) -> bool:
    try:
        return apply_moves(board, line, rules).is_won
    except IllegalError:
        return False


def _outcomes(shares: Sequence[float]) -> str:
    held = sum(share == 1 for share in shares)
    queued = sum(SUSPECT_SHARE <= share < 1 for share in shares)
    return f"of {len(shares):,} comparisons, {held} held and {queued} only queued"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--difficulty", choices=DIFFICULTIES, default="easy")
    parser.add_argument("--deals", type=int, default=20)
    parser.add_argument("--players", type=int, default=60)
    options = parser.parse_args()
    rules, random = DIFFICULTIES[options.difficulty], Random(1)

    shares: dict[str, list[float]] = {kind: [] for kind in OWN_MOVES}
    copies: dict[int, list[float]] = {swaps: [] for swaps in SWAPS}
    for number in tqdm(range(FIRST_DEAL, FIRST_DEAL + options.deals), unit="deal", disable=None):
        board = deal_board(number, rules)
        ours = [
            route_of_line(board, search(board, rules).moves, rules)
            for search in (solver.solve, solver.solve_short)
        ]
        for kind, own_moves in OWN_MOVES.items():
            lines = [honest_line(board, rules, own_moves, random) for _ in range(options.players)]
            routes = [route_of_line(board, line, rules) for line in lines]
            shares[kind] += [copied_share(*pair) for pair in permutations(routes, 2)]
            shares[kind] += [copied_share(route, line) for route in routes for line in ours]
            for swaps in SWAPS:
                copy = route_of_line(board, disguised(board, lines[0], rules, swaps, random), rules)
                found = not set(landmarks(copy, number)).isdisjoint(landmarks(routes[0], number))
                copies[swaps].append(copied_share(copy, routes[0]) if found else 0)

    for kind in OWN_MOVES:
        print(f"Honest, {kind}: {_outcomes(shares[kind])}")
    for swaps in SWAPS:
        print(f"Copies with {swaps} swaps: {_outcomes(copies[swaps])}")


if __name__ == "__main__":
    main()
