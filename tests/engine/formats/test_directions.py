from itertools import chain, pairwise, zip_longest
from random import Random

import pytest

from game.engine.deals import deal_board
from game.engine.formats.boards import read_board, understand_board, write_board
from game.engine.formats.directions import Direction
from game.engine.moves import parse_move
from game.engine.referee import apply_move
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.formats.pasting import PASTED_FORMS
from tests.engine.helpers import every_rule_set, names, position, refused, scattered, wander
from tests.engine.samples import DEAL_1, ROWS_WITH_A_GAP, TWO_WAYS

START = deal_board(1, MEDIUM)
MOVED = apply_move(deal_board(11982, MEDIUM), parse_move("t6-t1"), MEDIUM)


def in_rows(board, rules=MEDIUM, between=" ", gap="  ", form="{}"):
    heads = write_board(board, rules).splitlines()[: -rules.columns]
    rows = (between.join(map(str, row)) for row in zip_longest(*board.columns, fillvalue=gap))
    return "\n".join([*heads, *(form.format(row, n=n) for n, row in enumerate(rows, 1))]) + "\n"


def test_rows_are_read_where_a_gap_shows_them():
    assert names(read_board(ROWS_WITH_A_GAP, MEDIUM).columns[0]) == "AH 3D KD JC 6C JD KC QD"
    # These would turn each space of the gap into a gap of its own, or close it.
    for name in PASTED_FORMS.keys() - {"commas", "spreadsheet", "tabs"}:
        assert read_board(PASTED_FORMS[name](ROWS_WITH_A_GAP), MEDIUM) == MOVED, name


@pytest.mark.parametrize(
    "text",
    [
        in_rows(MOVED, between="   "),
        in_rows(MOVED, gap="-"),
        in_rows(MOVED, gap="..", form="Row {n}: {}"),
        in_rows(MOVED, form="      {}"),
        *(in_rows(MOVED, form=" " * indent + "{}").lstrip() for indent in (1, 2, 3, 4, 8)),
        in_rows(MOVED).replace("T", "10"),
        in_rows(MOVED, between="  ", form=" {}").replace(" T", "10"),
        in_rows(MOVED, between="\t", gap=""),
        in_rows(MOVED, between=",", gap="", form="{n},{}"),
        in_rows(MOVED, between='";"', gap="", form='"{}"'),
        " 1  2  3  4  5  6  7  8\n" + in_rows(MOVED),
        "|1|2|3|4|5|6|7|8|\n" + "|:-:" * 8 + "|\n" + in_rows(MOVED, between=" | ", form="| {} |"),
    ],
    ids=lambda text: text[:14],
)
def test_other_ways_to_lay_out_rows(text):
    assert read_board(text, MEDIUM) == MOVED


@every_rule_set
def test_a_fresh_deal_in_rows_or_on_one_line(rules):
    board = deal_board(617, rules)
    dealt = [card for card in chain(*zip_longest(*board.columns), board.cells) if card]
    rows = [names(dealt[at : at + rules.columns]) for at in range(0, len(dealt), rules.columns)]
    # Double FreeCell's deal is square, so its lines are columns until someone says otherwise.
    told = Direction.ROWS if rules.key == "double" else None

    assert read_board(names(dealt), rules) == board
    assert read_board(in_rows(board, rules), rules, told) == board
    assert read_board("\n".join(rows) + "\n\n", rules, told) == board


def test_one_line_may_be_told_to_run_down_the_columns():
    assert read_board(DEAL_1.replace("\n", " "), MEDIUM, Direction.COLUMNS) == START


@every_rule_set
def test_a_played_position_is_never_taken_for_another(rules):
    rng = Random(12)
    for _, board in list(wander(deal_board(2, rules), rules, rng, 24))[::3]:
        columns = write_board(board, rules)
        assert read_board(columns, rules) == board
        assert read_board(in_rows(board, rules), rules, Direction.ROWS) == board
        understood = understand_board(in_rows(board, rules), rules)
        is_asked = not isinstance(understood.choice, Direction) or understood.is_close
        assert is_asked or understood.board() == board


def test_lines_that_read_two_ways_need_a_choice():
    with refused(
        "ambiguous_board", "AH AS 4H AC 2D 6S TS JS.", "AH 3D KD JC 6C JD KC QD.", "lines"
    ):
        read_board(TWO_WAYS, MEDIUM)
    for lines, first in ((Direction.COLUMNS, "AH AS 4H"), (Direction.ROWS, "AH 3D KD")):
        assert names(read_board(TWO_WAYS, MEDIUM, lines).columns[0][:3]) == first


def test_what_fc_solve_writes_stays_in_columns_though_it_could_be_rows():
    board = read_board(TWO_WAYS, MEDIUM, Direction.COLUMNS)
    marked = "".join(f": {line}\n" for line in TWO_WAYS.splitlines())
    assert write_board(board, MEDIUM) == marked
    assert read_board(marked, MEDIUM) == board
    assert read_board(write_board(MOVED, MEDIUM), MEDIUM) == MOVED
    assert read_board(DEAL_1.replace("5H", "   5H"), MEDIUM) == START


def test_a_played_position_in_columns_needs_no_marks():
    columns = sorted(MOVED.columns, key=len, reverse=True)
    assert list(read_board("\n".join(map(names, columns)), MEDIUM).columns) == columns


def test_too_few_columns_are_not_taken_for_rows():
    text = "Foundations: C-K D-J H-Q S-K\nKD QD\nKH\n"
    with refused("ambiguous_board", "only 2 of 8 are written"):
        read_board(text, MEDIUM)
    ending = position(MEDIUM, "KD QD | KH" + "|" * 6, "- - - -", home=[13, 11, 12, 13])
    assert read_board(text, MEDIUM, Direction.COLUMNS) == ending


def test_another_games_columns_are_not_taken_for_rows():
    with refused("wrong_column_count", "has 7 columns here, and this board has 8"):
        read_board(DEAL_1, RULE_SETS["seven-by-four"])


@pytest.mark.parametrize(
    ("text", "code", "phrase"),
    [
        (in_rows(START).replace("KS ", ""), "missing_card", "KS is missing"),
        (in_rows(START).replace("KS", "KX"), "unknown_card", "Line 3: 'KX'"),
        (in_rows(START).replace("KS", "JD"), "doubled_card", "line 1 and line 3"),
        (
            in_rows(START).replace("KS ", "").rstrip() + " KS",
            "malformed_board",
            "Line 4: read as a row",
        ),
        (DEAL_1.replace("\n", " ").replace("KS", ""), "missing_card", "KS is missing"),
        ("FC: KS\n" + DEAL_1.replace("\n", " ").replace("KS", ""), "malformed_board", "fresh deal"),
    ],
    ids=lambda value: value[:14],
)
def test_faults_in_rows_are_named(text, code, phrase):
    with refused(code, phrase):
        read_board(text, MEDIUM)


def test_rows_keep_their_empty_columns():
    rng = Random(13)
    for _ in range(30):
        board = scattered(MEDIUM, rng, most_left=3)
        for between, gap in ((" ", "  "), (" ", "-"), ("\t", "")):
            # Spaces alone show how wide a column is only where two stand side by side.
            if any(left and right for left, right in pairwise(board.columns)):
                text = in_rows(board, between=between, gap=gap)
                assert read_board(text, MEDIUM, Direction.ROWS) == board, text
