"""The records that the kernel works on.

A card's *height* is how many cards go under it on a foundation, so inverted games and chosen base
ranks look like any other. Its *face* is 4 * height + suit, and a set of faces is a bit mask. Cards
are numbered 1 + face + 52 * deck. A position is fully told by each card's *support*: the card that
it lies on, or one of ON_TABLE, IN_CELL and AT_HOME. A move gives one card a new support.
"""

from typing import Any, TypeAlias

import numpy as np

SUIT_COUNT = 4
FACE_COUNT = 52
TOP_HEIGHT = 12
ALL_FACES = (1 << FACE_COUNT) - 1
BASE_FACES = (1 << SUIT_COUNT) - 1
MAX_DECKS = 3

NO_CARD = 0
ON_TABLE = NO_CARD
IN_CELL = MAX_DECKS * FACE_COUNT + 1
AT_HOME = IN_CELL + 1
CARD_SLOTS = 160
WORD_BYTES = 8

# Piles are numbered: the columns from 0, the cells from FIRST_CELL, and one for all that is home.
FIRST_CELL = 13
HOME_PILE = 23
COLUMN_PILES = (1 << FIRST_CELL) - 1

# No position has more moves than this.
MAX_MOVES = 512

# `scoring.py` counts these.
SCORE_TERMS = (
    "in_play",
    "low_foot",
    "in_cell",
    "high_in_cell",
    "highest_in_cell",
    "run",
    "run_over_lower",
    "run_over_own_suit",
    "run_over_parent",
    "run_lower_count",
    "run_height_gap",
    "run_height",
    "run_depth",
    "run_over_child",
    "run_on_child",
    "run_on_higher",
    "follower_over_lower",
    "follower_lower_count",
    "filled_column",
    "second_run",
    "no_room",
    "room_for_one",
    "room_for_two",
    "no_empty_column",
    "cards_over_next",
    "cards_over_second",
    "cards_over_lowest",
    "foundation_lag",
    "playable_cell",
    "playable_run",
    "accepted_face",
    "cell_nearly_home",
)
# These steer best-first alone: see `best_first.py`.
STEERING_TERMS = ("move_made", "crowding", "parking_delay", "digging_on", "splitting_run")
TERMS = SCORE_TERMS + STEERING_TERMS
WEIGHTS = np.dtype([(term, np.int32) for term in TERMS], align=True)

# What never changes about a card. Each mask is a set of faces.
CARD = np.dtype(
    [
        ("bit", np.int64),  # its own face
        ("children", np.int64),  # may rest on it
        ("descendants", np.int64),  # may lie anywhere in a run that it heads
        ("parents", np.int64),  # it may rest on
        ("lookalikes", np.int64),  # build just as it does
        ("lower", np.int64),  # of a lesser height
        ("lower_in_suit", np.int64),
        ("salt", np.int64),  # random, for hashing
    ],
    align=True,
)

# A rule set, and the weights by which to score its positions.
GAME = np.dtype(
    [
        ("cards", CARD, CARD_SLOTS),
        ("columns", np.int64),
        ("cells", np.int64),
        ("piles", np.int64),  # mask of the columns and cells that exist
        ("decks", np.int64),
        ("last_card", np.int64),
        ("column_starters", np.int64),  # faces that may fill an empty column
        ("position_bytes", np.int64),  # how much of a POSITION this pack uses
        ("row_words", np.int64),  # enough for its supports, or for a sketch
        ("weights", WEIGHTS),
        ("in_laps", np.bool_),  # a suit's decks go home one after the other
        ("columns_double_runs", np.bool_),
        ("unlimited_runs", np.bool_),
    ],
    align=True,
)

# Where a card lies.
SPOT = np.dtype(
    [
        ("pile", np.uint8),
        ("depth", np.int8),  # cards under it
        ("head", np.uint8),  # the first card of its run
        ("runs", np.int8),  # runs in its pile, up to and with its own
        ("above", np.uint8),  # the card on it; stale while it is exposed
        ("over_twin", np.bool_),
        ("cost", np.int16),  # its share of `POSITION.cost`
    ],
    align=True,
)

# All but `last_source` follows from `supports`, and is kept up to date move by move.
POSITION = np.dtype(
    [
        ("key", np.int64),  # hash of the supports
        ("tangle", np.int64),  # hash of the cards that still lie out of sequence, as dealt
        ("cost", np.int64),  # the part of the score that is summed over cards
        ("burial", np.int64),  # the part that depends on what the foundations need
        ("cards_left", np.int64),
        ("vacant", np.int64),  # mask of the empty piles
        ("wanted", np.int64),  # faces that a foundation takes now
        ("safe", np.int64),  # those of them that go home by themselves
        ("lowest_wanted", np.int64),  # and those of the least height
        ("cell_faces", np.int64),
        ("last_source", np.int64),  # the pile that the last move left, if it is known
        ("accepted", np.int64),  # faces that may rest on the top of a column
        ("accepted_twice", np.int64),  # of more than one
        ("heads", np.int64),  # faces that head the top run of a column
        ("home", np.int64, MAX_DECKS),  # home[n]: faces with more than n copies home
        ("faces", np.int64, HOME_PILE),  # by pile, but kept only for columns
        ("top", np.uint8, HOME_PILE + 1),  # by pile
        ("size", np.int8, HOME_PILE + 1),
        ("supports", np.uint8, CARD_SLOTS),  # by card
        ("spots", SPOT, CARD_SLOTS),  # by card; last, so that a copy can stop at the pack's end
    ],
    align=True,
)

# Numba passes a record as a pointer, and reads its fields as attributes.
Game: TypeAlias = Any
Position: TypeAlias = Any
Record: TypeAlias = Any
Array: TypeAlias = Any
