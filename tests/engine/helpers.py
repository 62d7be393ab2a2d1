"""Small positions written by hand, and random ones from a seed."""

from contextlib import contextmanager

import pytest

from game.engine.board import Board
from game.engine.cards import KING, parse_card
from game.engine.deals import LAST_DEAL, deal_board
from game.engine.errors import EngineError
from game.engine.formats.positions import foundation_pile
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.variants import RULE_SETS

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


@contextmanager
def refused(code, *phrases):
    with pytest.raises(EngineError) as caught:
        yield
    assert caught.value.code == code
    for phrase in phrases:
        assert phrase in caught.value.message


def names(cards):
    return " ".join(str(card or "-") for card in cards)


def position(rules, columns, cells="", home=None, base=None):
    """Only the cards that matter, with `|` between columns. `home` is each foundation's height."""
    heights = home or [0] * len(rules.foundation_suits)
    return Board(
        tuple(tuple(map(parse_card, pile.split())) for pile in columns.split("|")),
        tuple(None if name == "-" else parse_card(name) for name in cells.split()),
        tuple(
            foundation_pile(suit, height, base or rules.fixed_base, rules)
            for suit, height in zip(rules.foundation_suits, heights, strict=True)
        ),
    )


def scattered(rules, rng, most_left=None):
    """A whole pack in mid-game. Each foundation lacks up to `most_left` cards."""
    base = rules.fixed_base or rng.randint(1, KING)
    tallest = KING * rules.laps
    foundations, in_play = [], []
    for suit in rules.foundation_suits:
        pile = foundation_pile(suit, tallest, base, rules)
        height = tallest - rng.randint(0, most_left or tallest - (rules.laps > 1))
        foundations.append(pile[:height])
        in_play += pile[height:]
    rng.shuffle(in_play)
    cells = [in_play.pop() if in_play and rng.random() < 0.5 else None for _ in range(rules.cells)]
    columns = [[] for _ in range(rules.columns)]
    for card in in_play:
        fitting = [pile for pile in columns if pile and rules.stacks(card, pile[-1])]
        rng.choice(fitting if fitting and rng.random() < 0.5 else columns).append(card)
    return Board(tuple(map(tuple, columns)), tuple(cells), tuple(foundations))


def starting_points(rules, rng):
    """A fresh deal, a middle game and an ending."""
    deal = deal_board(rng.randint(1, LAST_DEAL), rules)
    return [deal, scattered(rules, rng), scattered(rules, rng, most_left=5)]


def wander(board, rules, rng, length):
    """Random legal moves, each with the position that it leads to."""
    for _ in range(length):
        moves = list(legal_moves(board, rules))
        if not moves:
            return
        move = rng.choice(moves)
        board = apply_move(board, move, rules)
        yield move, board
