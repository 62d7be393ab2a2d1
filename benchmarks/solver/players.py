"""Simulated players, whose positions a hint is asked for."""

import random
from collections.abc import Iterator

from game.engine.autoplay import safe_moves
from game.engine.deals import deal_board
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.rules import Rules
from game.engine.state import GameState
from game.solver import solve

CARELESS_STEPS = 30


def careful_play(number: int, rules: Rules) -> Iterator[GameState]:
    """Every twentieth position of a win that is as roundabout as a person's."""
    state = GameState.begin(deal_board(number, rules), rules)
    for count, move in enumerate(solve(state.board, rules).moves):
        if count % 20 == number % 20:
            yield state
        state = state.after((move,))


def careless_play(number: int, rules: Rules) -> Iterator[GameState]:
    """Plays well for a while, then at random. Gives every fifth position of that, and the last."""
    chance = random.Random(number)
    state = GameState.begin(deal_board(number, rules), rules)
    for move in solve(state.board, rules).moves[: chance.randrange(rules.pack_size // 2)]:
        state = state.after((move,))
    for count in range(CARELESS_STEPS):
        moves = list(legal_moves(state.board, rules))
        if not moves:
            break
        if count % 5 == 2:
            yield state
        move = chance.choice(moves)
        state = state.after((move, *safe_moves(apply_move(state.board, move, rules), rules)))
    if not state.won:
        yield state
