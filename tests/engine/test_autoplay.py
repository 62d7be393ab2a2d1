from dataclasses import replace
from random import Random

import pytest

from game.engine.autoplay import eager_moves, finishing_moves, is_safe, safe_moves
from game.engine.cards import parse_card
from game.engine.deals import deal_board
from game.engine.moves import parse_move
from game.engine.options import legal_moves
from game.engine.referee import apply_move, apply_moves
from game.engine.replay import replay
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.helpers import every_rule_set, names, position, scattered
from tests.engine.samples import WINNING_LOG, WINNING_MOVES


@pytest.mark.parametrize(
    ("key", "card", "home", "safe"),
    [
        ("medium", "AH", [0, 0, 0, 0], True),
        ("medium", "2H", [0, 0, 1, 0], True),
        ("medium", "3H", [2, 0, 2, 1], False),
        ("medium", "6H", [3, 5, 5, 3], False),
        ("medium", "6H", [5, 0, 5, 5], True),
        ("inverted", "QH", [0, 0, 1, 0], True),
        ("inverted", "JH", [2, 2, 2, 1], False),
        ("bakers-game", "9H", [0, 0, 8, 0], True),
        ("kingcell", "6H", [5, 4, 5, 5], False),
        ("kingcell", "6H", [5, 5, 5, 5], True),
        ("chinese", "6H", [5, 4, 5, 5, 5, 5], False),
        ("chinese", "6H", [5, 5, 5, 5, 5, 5], True),
        ("big", "2H", [0, 0, 0, 0, 1, 0, 0, 0], False),
        ("big", "2H", [0, 0, 0, 0, 1, 1, 0, 0], True),
        ("big", "6H", [5, 5, 0, 0, 5, 5, 5, 4], False),
        ("double", "2H", [13, 13, 1, 13], False),
        ("double", "AH", [1, 1, 13, 1], True),
        ("double", "6H", [18, 1, 18, 17], False),
        ("double", "6H", [18, 1, 18, 18], True),
        ("selective", "7H", [1, 1, 0, 1], False),
        ("selective", "8H", [0, 1, 1, 1], False),
        ("selective", "8H", [1, 0, 1, 1], True),
    ],
)
def test_which_cards_are_safe(key, card, home, safe):
    rules = RULE_SETS[key]
    board = position(rules, card, home=home, base=rules.fixed_base or 7)
    assert is_safe(parse_card(card), board, rules) is safe
    assert len(safe_moves(board, rules)) == safe
    assert len(eager_moves(board, rules)) == 1


def test_nothing_is_played_before_the_base_rank_is_chosen():
    rules = RULE_SETS["selective"]
    board = position(rules, "2H AH")
    assert safe_moves(board, rules) == eager_moves(board, rules) == []


def test_a_game_finishes_itself_once_foundation_moves_alone_win():
    hearts, spades = "KH QH JH TH | 8H 7H 6H 5H", "KS QS JS TS"
    board = position(MEDIUM, f"9S 9H 4H | {hearts} | {spades}", home=[13, 13, 3, 8])
    assert apply_moves(board, finishing_moves(board, MEDIUM), MEDIUM).cards_home == 52

    blocked = position(MEDIUM, f"9S 4H 9H | {hearts} | {spades}", home=[13, 13, 3, 8])
    assert finishing_moves(blocked, MEDIUM) is None


def test_safe_auto_play_adds_to_each_gesture_what_the_log_holds():
    board = deal_board(1, MEDIUM)
    for step in WINNING_LOG:
        gesture, *followed = step.split()
        board = apply_move(board, parse_move(gesture), MEDIUM)
        moves = safe_moves(board, MEDIUM)
        assert names(moves).split() == followed
        board = apply_moves(board, moves, MEDIUM)


def test_a_solution_counts_the_same_with_auto_play_off_safe_or_eager():
    start = deal_board(1, MEDIUM)
    before_last = replay(start, MEDIUM, WINNING_LOG[:-1]).state.board
    last = parse_move(WINNING_LOG[-1].split()[0])
    eager = names([last, *eager_moves(apply_move(before_last, last, MEDIUM), MEDIUM)])
    for log in (WINNING_MOVES, WINNING_LOG, [*WINNING_LOG[:-1], eager]):
        state = replay(start, MEDIUM, log).state
        assert (state.won, state.moves) == (True, 104)


def can_be_won(start, rules):
    """A search of every position, with no pruning to get wrong."""
    seen, pending = {start}, [start]
    while pending:
        board = pending.pop()
        if board.is_won:
            return True
        reached = {apply_move(board, move, rules) for move in legal_moves(board, rules)} - seen
        seen |= reached
        pending += sorted(reached, key=lambda each: (each.cards_home, each.columns))
    return False


def games_thrown_away(auto_play, rules, endings):
    """Cramped endings that could be won before the auto-play, and not after."""
    rules = replace(rules, columns=3, cells=0)
    rng = Random(3)
    for _ in range(endings):
        board = scattered(rules, rng, most_left=16 // len(rules.foundation_suits) + 1)
        after = apply_moves(board, auto_play(board, rules), rules)
        if after != board and not can_be_won(after, rules) and can_be_won(board, rules):
            yield board


@every_rule_set
def test_safe_auto_play_never_loses_a_game(rules):
    assert list(games_thrown_away(safe_moves, rules, endings=300)) == []


def test_the_same_search_catches_eager_auto_play_losing_one():
    assert any(games_thrown_away(eager_moves, MEDIUM, endings=300))
