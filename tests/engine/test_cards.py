import pickle

import pytest

from game.engine.cards import ORDERED_DECK, Card, parse_card
from game.engine.errors import IllegalError
from tests.engine.helpers import names, refused


def test_the_ordered_deck_runs_by_rank_then_suit():
    assert names(ORDERED_DECK[:5]) == "AC AD AH AS 2C"
    assert ORDERED_DECK[-1] == Card(13, "S")
    assert len(set(ORDERED_DECK)) == 52


def test_every_card_reads_back_from_its_name():
    assert tuple(parse_card(str(card)) for card in ORDERED_DECK) == ORDERED_DECK


def test_diamonds_and_hearts_are_red():
    assert {card.suit for card in ORDERED_DECK if card.is_red} == {"D", "H"}


@pytest.mark.parametrize("name", ["", "1C", "AX", "ACE"])
def test_other_names_are_refused(name):
    with refused("unknown_card", repr(name)):
        parse_card(name)


def test_an_error_keeps_its_code_between_processes():
    error = pickle.loads(pickle.dumps(IllegalError("paused", "The game is paused.")))
    assert (type(error), error.code, str(error)) == (IllegalError, "paused", "The game is paused.")
