import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.engine.errors import EngineError
from game.engine.variants import EASY, HARD, MEDIUM
from game.reviews.files.reading import Setting, read_record
from tests.engine.helpers import refused
from tests.engine.samples import DEAL_1, STANDARD_SOLUTION, WINNING_MOVES
from tests.reviews.games import START

TEXT = (Path(__file__).parents[1] / "saved" / "version-1.json").read_text()
REPLAY = json.loads(TEXT)
NOTHING = Setting()


def changed(**fields):
    return json.dumps(REPLAY | fields)


def board_with(first_column):
    columns = REPLAY["start"]["columns"]
    return REPLAY["start"] | {"columns": [first_column, *columns[1:]]}


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        (changed(version=2, actions="new"), "future_version", "version 2"),
        (changed(version="1"), "malformed_replay", '"version"'),
        (changed(version=True), "malformed_replay", '"version"'),
        (changed(rules={"key": "klondike"}), "unknown_variant", "klondike"),
        (changed(rules="medium"), "malformed_replay", "names its rules"),
        (changed(deal=2), "conflicting_deal", "not deal 2"),
        (changed(deal=0), "deal_out_of_range", "from 1"),
        (changed(deal=None, start=None), "malformed_replay", '"start"'),
        (changed(deal=None, start=board_with(["JD"])), "missing_card", "KD"),
        (changed(actions=REPLAY["actions"][:30]), "incomplete_replay", "105 moves"),
        (changed(actions=REPLAY["actions"][:30], moves=None), "incomplete_replay", "a win"),
        (changed(actions=[]), "empty_solution", "no moves"),
        (changed(actions=[{"action": "pause"}] * 5005), "too_many_moves", "5,004"),
        (changed(actions=["t1-c1"]), "malformed_replay", "action 1"),
        (changed(actions=[{"action": "t1-c1", "at_ms": -1}]), "malformed_replay", "at_ms"),
        (changed(actions=[{"action": "t1-c1", "at_ms": 10**20}]), "malformed_replay", "at_ms"),
        (changed(actions=[{"action": "shuffle"}]), "malformed_move", "Action 1"),
        (changed(actions=[{"action": "t1-t2"}]), "illegal_move", "6S cannot go on 9C"),
        (TEXT + " " * 1_000_000, "text_too_long", "1,000,000"),
        (" \n", "empty_solution", "no moves"),
        (STANDARD_SOLUTION, "missing_deal", "which deal"),
        (f"Game 2\n{STANDARD_SOLUTION}", "illegal_move", "on deal 2"),
        (f"Game 1, like deal 3\n{STANDARD_SOLUTION}", "conflicting_deal", "deal 1 and deal 3"),
    ],
    ids=lambda value: value[:16],
)
def test_bad_input_is_refused_with_its_cause(text, code, cause):
    with refused(code, cause):
        read_record(text, NOTHING)


def test_a_replay_cut_off_anywhere_is_refused():
    for length in range(1, len(TEXT.rstrip()), 37):
        with refused("malformed_json"):
            read_record(TEXT[:length], NOTHING)


def test_a_replay_as_an_editor_saves_it_is_the_same_game():
    saved = "\ufeff" + json.dumps(REPLAY | {"later": "field"}, indent=2).replace("\n", "\r\n")

    assert read_record(saved, NOTHING) == read_record(TEXT, NOTHING)


def test_a_replay_may_come_under_a_comment():
    assert read_record(f"// From Tuesday\n{TEXT}", NOTHING) == read_record(TEXT, NOTHING)


@pytest.mark.parametrize("line", ["# Board: {}", "#\xa0Board:\xa0{}", "\x1b[1m# board: {}\x1b[0m"])
def test_tags_survive_a_web_page_and_a_terminal(line):
    text = "\n".join(map(line.format, DEAL_1.splitlines())) + "\n1a"

    assert read_record(text, NOTHING).start == START


@pytest.mark.parametrize(
    ("title", "number"),
    [
        ("#1", 1),
        ("Game #1 by a friend", 1),
        ("\ufeff# Deal: 1", 1),
        ("FreeCell deal no. 11,982", 11982),
        ("Solution to GAME 1 000 000", 1_000_000),
        ("Game 1 104 moves", 1),
        ("Game 11 982 104 moves", 11982),
        ("Game 11 982 by a friend", 11982),
        ("\x1b[1;32mGame 617\x1b[0m", 617),
        ("> > #617", 617),
        ("Deal number 617, solved on 2027-03-09", 617),
    ],
)
def test_a_title_names_the_deal(title, number):
    assert read_record(f"{title}\r\n1a 2b\r\n", NOTHING).number == number


@pytest.mark.parametrize("title", ["Game 1 104 moves\n", "Game 1 104 Züge\n", "#1 ", "Game #1: "])
def test_the_moves_settle_what_a_title_leaves_open(title):
    record = read_record(title + STANDARD_SOLUTION, NOTHING)

    assert (record.number, record.played_out().won) == (1, True)


def test_a_quoted_replay_with_a_closing_is_the_same_game():
    quoted = "".join(f"> {line}\n" for line in f"Hi\n{TEXT}\nGood luck!".splitlines())

    assert read_record(quoted, NOTHING) == read_record(TEXT, NOTHING)


def test_a_closing_brings_no_auto_play_into_an_export():
    record = read_record("# Deal: 1\n# Auto-play: none\n6a 6b\nGood luck!", NOTHING)

    assert record.actions == [("t6-c1", 0), ("t6-c2", 0)]


def test_the_text_or_the_board_may_state_the_cells():
    assert read_record("NumFcs=3\nGame 1\n1a", NOTHING).rules == HARD
    assert read_record("1a", Setting(board=f"NumFcs=5\n{DEAL_1}")).rules == EASY


def test_a_line_of_the_solve_command_names_its_deal():
    line = json.dumps({"deal": 1, "verdict": "winnable", "moves": WINNING_MOVES})

    assert read_record(line, NOTHING).played_out().won


def test_what_the_person_gives_comes_before_a_title():
    text = f"Game 2 of our match\n{STANDARD_SOLUTION}"

    assert read_record(text, Setting(number=1))[:3] == (MEDIUM, 1, START)
    assert read_record(text, Setting(board=DEAL_1))[:3] == (MEDIUM, None, START)
    assert read_record("1a", Setting(EASY, 1)).rules == EASY


@pytest.mark.parametrize(
    "text", [TEXT, "# Difficulty: medium\n# Deal: 1\n1a"], ids=["json", "tags"]
)
@pytest.mark.parametrize("setting", [Setting(rules=HARD), Setting(number=2)])
def test_a_file_and_a_choice_that_disagree_are_refused(text, setting):
    with refused("conflicting_deal", "Leave the choice empty"):
        read_record(text, setting)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["key", "action", "at_ms", "columns"]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("field", ["version", "rules", "deal", "start", "actions", "moves"])
@given(value=json_values)
def test_any_value_in_any_field_is_the_same_game_or_a_refusal(field, value):
    try:
        record = read_record(changed(**{field: value}), NOTHING)
    except EngineError as error:
        assert error.message
    else:
        assert record.start == START
