import json
from contextlib import suppress
from random import Random

import pytest

from game.engine.deals import deal_board
from game.engine.errors import MalformedError
from game.engine.formats.board_json import board_from_json
from game.engine.formats.boards import read_board, write_board
from game.engine.formats.text import MAX_LINES, MAX_TEXT_LENGTH
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.formats.pasting import every_pasted_form
from tests.engine.helpers import every_rule_set, position, refused, scattered, starting_points
from tests.engine.samples import DEAL_1

START = deal_board(1, MEDIUM)
ENDING_TEXT = "Foundations: C-K D-J H-9 S-Q\nFreecells: - KS - TH\nKD QD\n:\nKH QH JH\n" + ":\n" * 5
ENDING = position(MEDIUM, "KD QD | | KH QH JH | | | | |", "- KS - TH", home=[13, 11, 9, 12])


def test_boards_are_written_as_fc_solve_reads_them():
    assert write_board(START, MEDIUM) == DEAL_1
    assert write_board(ENDING, MEDIUM) == ENDING_TEXT


@every_rule_set
def test_round_trip(rules):
    rng = Random(5)
    for board in [*starting_points(rules, rng), *(scattered(rules, rng) for _ in range(15))]:
        assert read_board(write_board(board, rules), rules) == board
        assert read_board(json.dumps(board.to_json()), rules) == board


@every_pasted_form
def test_pasted_boards_read_as_clean_ones(pasted):
    assert read_board(pasted(DEAL_1), MEDIUM) == START
    assert read_board(pasted(ENDING_TEXT), MEDIUM) == ENDING


@pytest.mark.parametrize(
    "text",
    [
        DEAL_1.replace("T", "10"),
        DEAL_1.translate(str.maketrans("CDHS", "♣♦♥♠")),
        DEAL_1.translate(str.maketrans({"C": "♧", "D": "♢", "H": "♥\ufe0f", "S": "♠\ufe0f"})),
        "".join(f": {line}\n" for line in DEAL_1.splitlines()),
        "".join(f"{n}. {line}\n" for n, line in enumerate(DEAL_1.splitlines(), 1)),
        "".join(f"Column {n}: {line}\n" for n, line in enumerate(DEAL_1.splitlines(), 1)),
        "Founds: H-0 C-0 D-0 S-0\nFC: - - - - - -\n" + DEAL_1,
        "Foundations:\nFreecells:\n" + DEAL_1,
        DEAL_1 + "Good luck!\n",
        "\ufeff```json\n" + json.dumps(START.to_json(), indent=2) + "\n```",
    ],
    ids=lambda text: text[:12],
)
def test_other_spellings_of_a_deal(text):
    assert read_board(text, MEDIUM) == START


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("C-K D-J H-9 S-Q", "H-9 C-K D-J S-Q"),
        ("C-K D-J H-9 S-Q", "KC JD 9H QS"),
        ("Freecells: - KS - TH", "Freecells:      KS     10H"),
    ],
)
def test_other_spellings_of_cells_and_foundations(old, new):
    assert read_board(ENDING_TEXT.replace(old, new), MEDIUM) == ENDING


@pytest.mark.parametrize(
    ("old", "new", "code", "phrase"),
    [
        (
            "5S",
            "7H",
            "doubled_card",
            "7H appears 2 times, not 1: see line 4 and line 6. 5S is miss",
        ),
        ("JD", "Title\n\nJD 6C", "doubled_card", "line 3 and line 7"),
        ("JD", "Founds: H-A\nJD", "doubled_card", "AH appears 2 times, not 1: see line 8 and the"),
        ("5S ", "", "missing_card", "5S is missing. Line 4 is shorter"),
        ("5S", "5X", "unknown_card", "Line 4: '5X'"),
        ("JC", "Jack", "unknown_card", "Line 4: 'Jack'"),
        ("\n5H", " 5H", "wrong_column_count", "has 8 columns here, and this board has 7"),
        ("JD", "FC: - - - - JD\n", "wrong_cell_count", "has 4 cells here, and this board has 5"),
        ("JD", "FC: -\nFC: JD\n", "malformed_board", "Line 2"),
        ("JD", "Founds: H-X\nJD", "malformed_foundation", "Line 1: 'H-X'"),
        ("JD", "Founds: H-0 H-A\nJD", "wrong_foundation_count", "Line 1"),
        (DEAL_1, "Nothing but words\n", "empty_board", "no cards"),
        (DEAL_1, "", "empty_board", "no cards"),
        (DEAL_1, '{"columns":\n[', "malformed_json", "Line 2"),
        (DEAL_1, '{"columns":' + "[" * 100_000, "malformed_json", "nested"),
        (DEAL_1, "x" * (MAX_TEXT_LENGTH + 1), "text_too_long", "1,000,000 characters"),
        (DEAL_1, "\n" * (MAX_LINES + 1), "text_too_long", "lines"),
        (DEAL_1, "JD\n" * 1001, "text_too_long", "1,000 lines"),
    ],
    ids=lambda value: value[:14],
)
def test_faults_in_text_are_named(old, new, code, phrase):
    with refused(code, phrase):
        read_board(DEAL_1.replace(old, new), MEDIUM)


@pytest.mark.parametrize(
    "label",
    ["cascade:", "Cascade {n}:", "Stack #{n}:", "**Pile {n}:**", "列{n}:", "Tableau {n}", "{n},"],
)
def test_any_label_is_skipped(label):
    for board in (START, ENDING):
        *heads, columns = write_board(board, MEDIUM).rpartition("- TH\n")
        lines = columns.replace(":", "").splitlines()
        listed = (f"{label.format(n=n)} {line}\n" for n, line in enumerate(lines, 1))
        assert read_board("".join([*heads, "My board:\n", *listed]), MEDIUM) == board


@pytest.mark.parametrize("empty", ["", " ", ";;;", "-", "(empty)"])
def test_a_blank_line_is_an_empty_column_when_the_count_then_fits(empty):
    assert read_board(ENDING_TEXT.replace("\n:", f"\n{empty}"), MEDIUM) == ENDING


def test_a_blank_line_above_is_the_first_column_unless_it_may_as_well_be_the_last():
    first, *others = DEAL_1.splitlines(keepends=True)
    text = first.strip() + " " + "".join(others)
    columns = ((), START.columns[0] + START.columns[1], *START.columns[2:])
    assert read_board(f"\n{text}", MEDIUM).columns == columns
    with refused("wrong_column_count", "':' for an empty one"):
        read_board(f"\n{text}\n", MEDIUM)


@pytest.mark.parametrize(
    "title", ["Game #1: ", "FreeCell deal 1 ", "Board: ", "FreeCell: game 1\n"]
)
def test_a_title_may_share_the_line_of_the_cards(title):
    assert read_board(title + DEAL_1, MEDIUM) == START


def test_an_aside_that_names_a_card_is_no_column():
    assert read_board(f"Stuck on 7H\n{DEAL_1}Last move: 7H\n", MEDIUM) == START


@pytest.mark.parametrize(
    "text",
    [
        "{\\rtf1\\ansi " + DEAL_1,
        DEAL_1.encode("utf-16-le").decode(),
        DEAL_1.replace(" ", "\xa0").encode("cp1252").decode(errors="replace"),
        DEAL_1.replace("S", "♤").encode("euc-kr").decode(errors="replace"),
        DEAL_1.translate(str.maketrans("CDHS", "♣♦♥♠")).encode("cp1252", "replace").decode(),
    ],
    ids=["RTF", "UTF-16", "Windows", "Korean", "lost suits"],
)
def test_a_file_that_is_not_plain_text_is_told_so(text):
    with refused("not_plain_text", "Save it as plain UTF-8 text"):
        read_board(text, MEDIUM)


def test_a_card_from_outside_the_pack_is_named():
    rules = RULE_SETS["chinese"]
    with refused("foreign_card", "KC is not in the pack", "KS is missing"):
        read_board(write_board(deal_board(1, rules), rules).replace("KS", "KC", 1), rules)


def test_selective_needs_its_base_rank():
    rules = RULE_SETS["selective"]
    text = "Foundations: S-7\n" + DEAL_1.replace(" 6S", "").replace(" 7S", "")
    assert read_board("Base: 6\n" + text, rules).to_json()["foundations"][3] == ["6S", "7S"]
    with refused("missing_base", "Base: 7"):
        read_board(text, rules)


def test_double_starts_with_its_aces_home_whether_or_not_they_are_written():
    rules = RULE_SETS["double"]
    board = deal_board(1, rules)
    foundations, columns = write_board(board, rules).split("\n", 1)
    assert foundations == "Foundations: C-A D-A H-A S-A"
    assert read_board(columns, rules) == board
    with refused("impossible_foundation", "never empty"):
        read_board("Foundations: C-0\n" + columns, rules)


@pytest.mark.parametrize(
    ("change", "code", "phrase"),
    [
        ({"cells": None}, "malformed_board", '"cells"'),
        ({"cells": [None, "KS", None, 10]}, "malformed_board", "cell 4"),
        ({"cells": [None, "KS", None, "1H"]}, "unknown_card", "Cell 4: '1H'"),
        ({"cells": ["KS", "TH"]}, "wrong_cell_count", "has 2"),
        ({"cells": ["KD", "KS", None, "TH"]}, "doubled_card", "column 1 and cell 1"),
        ({"cells": [None] * 4}, "missing_card", "TH and KS are missing"),
        ({"columns": []}, "wrong_column_count", "has 0"),
        ({"columns": ["KD"] * 8}, "malformed_board", "column 1"),
        ({"columns": [["KD"] * 53] * 8}, "malformed_board", "at most 52"),
        ({"foundations": [[]]}, "wrong_foundation_count", "has 1"),
        ({"foundations": [[], ["AH"], [], []]}, "impossible_foundation", "2 must run AD, 2D"),
        ({"foundations": [["AC", "3C"], [], [], []]}, "impossible_foundation", "Foundation 1"),
    ],
)
def test_faults_in_json_are_named(change, code, phrase):
    with refused(code, phrase):
        board_from_json(ENDING.to_json() | change, MEDIUM)


@pytest.mark.parametrize("data", [None, 7, "JD", [], {}])
def test_json_that_is_no_board(data):
    with refused("malformed_board"):
        board_from_json(data, MEDIUM)


@every_rule_set
def test_damaged_text_is_refused_or_still_holds_the_whole_pack(rules):
    rng = Random(6)
    board = scattered(rules, rng)
    scraps = [
        "",
        " ",
        "\n",
        ":",
        "-",
        "A",
        "H",
        "0",
        "ß",
        "²",
        "====\n",
        "\n --  --\n",
        "FC:",
        "[]",
    ]
    for text in (write_board(board, rules), json.dumps(board.to_json())) * 25:
        at = rng.randrange(len(text))
        with suppress(MalformedError):
            read = read_board(text[:at] + rng.choice(scraps) + text[at + rng.randrange(4) :], rules)
            assert sorted(read.cards()) == sorted(rules.pack)
