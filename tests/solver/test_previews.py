import numba
import numpy as np
import pytest

from game.engine.cards import ACE
from game.engine.deals import deal_board
from game.engine.variants import RULE_SETS
from game.solver.encoding import EncodedBoard, encode_games
from game.solver.kernel.layout import MAX_MOVES, POSITION, TERMS
from game.solver.kernel.moves import MOVE, list_free_moves, list_parking_moves
from game.solver.kernel.position import auto_play, copy_position, is_quiet, play, set_up
from game.solver.kernel.previews import preview, view_of

ONE_DECK = {key: rules for key, rules in RULE_SETS.items() if rules.decks == 1}
# All different, and none zero, so that no term can go missing unseen.
WEIGHTS = {term: 3 + 2 * index for index, term in enumerate(TERMS)}


@numba.njit
def compare_along_a_walk(positions, moves, games, start, steps):
    """How many previews were made, and how many differ from their position laid out afresh."""
    position, child, fresh, game = positions[0], positions[1], positions[2], games[0]
    set_up(position, game, start)
    auto_play(position, game)
    made = wrong = 0
    for step in steps:
        count = list_free_moves(moves, position, game)
        count += list_parking_moves(moves[count:], position, game, np.bool_(True))
        for move in moves[:count]:
            card, support = np.int64(move.card), np.int64(move.support)
            if is_quiet(position, game, card, support):
                play(child, position, game, card, support)
                set_up(fresh, game, child.supports)
                made += 1
                wrong += preview(position, game, card, support) != view_of(fresh, game)
        if count:
            move = moves[step % count]
            play(child, position, game, np.int64(move.card), np.int64(move.support))
            copy_position(position, child, game)
    return made, wrong


@pytest.mark.slow
@pytest.mark.parametrize("rules", ONE_DECK.values(), ids=ONE_DECK)
def test_a_preview_is_what_playing_the_move_gives(rules):
    games, chance = encode_games(rules, [WEIGHTS]), np.random.default_rng(0)
    positions, moves = np.zeros(3, POSITION), np.zeros(MAX_MOVES, MOVE)
    made, wrong = np.sum(
        [
            compare_along_a_walk(
                positions,
                moves,
                games,
                EncodedBoard(deal_board(number, rules), rules, rules.fixed_base or ACE).supports,
                chance.integers(MAX_MOVES, size=300),
            )
            for number in range(1, 300)
        ],
        axis=0,
    )
    assert made > 1000
    assert wrong == 0
