import json
from contextlib import suppress
from random import Random

import pytest

from game.engine.actions import parse_action
from game.engine.deals import deal_board
from game.engine.errors import MalformedError
from game.engine.formats.solutions import MAX_ACTIONS, read_solution
from game.engine.formats.text import MAX_TEXT_LENGTH
from game.engine.replay import replay
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.formats.pasting import every_pasted_form
from tests.engine.helpers import every_rule_set, names, refused, starting_points, wander
from tests.engine.samples import DEAL_1, STANDARD_SOLUTION, WINNING_LOG, WINNING_MOVES

START = deal_board(1, MEDIUM)


def read(text):
    return read_solution(text, START, MEDIUM)


@every_pasted_form
def test_pasted_solutions_read_as_clean_ones(pasted):
    assert read(pasted(STANDARD_SOLUTION)) == WINNING_LOG
    assert read(pasted("\n".join(WINNING_LOG) + "\n")) == WINNING_MOVES


@pytest.mark.parametrize(
    "form",
    [
        "{n}. {move}\n",
        "{n}.{move} ",
        "{n}) {move}, ",
        "({n}) {move} ",
        "{n}: {move}\n",
        "Move {n}: {move}\n",
        "Move #{n}: {move}\n",
        "{n},{move}\n",
        "{n:03}\t{move}\n",
        "- {move}\n",
        "{move}.\n",
    ],
)
def test_numbered_and_listed_moves(form):
    for moves, log in ((STANDARD_SOLUTION.split(), WINNING_LOG), (WINNING_MOVES, WINNING_MOVES)):
        text = "".join(form.format(n=n, move=move) for n, move in enumerate(moves, start=1))
        assert read(text) == log


@pytest.mark.parametrize(
    "title",
    [
        "Solution: ",
        "Game 1: ",
        "Game #1 ",
        "#1 ",
        "Deal 12 ",
        "Game 1 104 moves ",
        "**Solution:** ",
        "FreeCell game #1, as solved by a friend of a friend on 12 March 2026 (66 moves) - ",
        "Moves: 52\n",
        "Moves: 52\nLength: 66\nTime: 12:34\nBest opening is 6a\n",
    ],
)
def test_a_title_may_share_the_line_of_the_moves_and_hold_numbers(title):
    assert read(title + STANDARD_SOLUTION) == WINNING_LOG
    assert read(title + " ".join(WINNING_MOVES)) == WINNING_MOVES


def test_a_count_of_moves_is_skipped_wherever_it_stands():
    assert read("Moves: 52\n6a\nMoves: 52\n7b\nMoves: 52") == ["t6-c1", "t7-c2"]


def test_a_lone_number_after_a_label_for_moves_is_a_move():
    assert read("Solution: 52") == read("Move 1: 52") == ["t5-t2"]


def test_a_label_on_a_later_line_is_skipped():
    assert read("Part 1: 6a\nPart two:\nThen: 7b\nStep 3: 52") == ["t6-c1", "t7-c2", "t5-t2"]


def test_f_is_the_foundations_unless_it_is_a_cell():
    assert read("6a 6b 6F bf 6-f") == read("6a 6b 6h bh 6h")
    rules = RULE_SETS["eight-off"]
    assert read_solution("6F", deal_board(1, rules), rules)[0].split()[0] == "t6-c6"


@pytest.mark.parametrize("slip", ["6z", "z6", "6", "oops", "xh", "666", "6abc", "t1-ccc", "牌局"])
@pytest.mark.parametrize(
    "form",
    [
        "Game 1\n6a\n{}\n7b\nGood luck!",
        "Game 1\n6a\n6b {} 7b\nGood luck!",
        "Game 1\n6a\n{} 7b\nGood luck!",
        "Hi\n\nGame #1: 6a {} 7b 7c 7d",
        "Hi\nMove 1: 6a\nMove 2: {}",
        "Hi\n1. 6a\n2. {}",
        "> Hi\n> 6a\n> {}\n> ah",
    ],
)
def test_a_slip_among_the_moves_is_never_skipped(form, slip):
    with refused("malformed_move", f"Line 3: {slip!r}"):
        read(form.format(slip))


@pytest.mark.parametrize(
    ("data", "log"),
    [
        ({"deal": 1, "verdict": "winnable", "moves": WINNING_MOVES}, WINNING_MOVES),
        ({"moves": 104, "actions": WINNING_LOG}, WINNING_LOG),
        ({"actions": [{"action": step, "at_ms": 0} for step in WINNING_LOG]}, WINNING_LOG),
    ],
)
def test_json_from_the_solver_a_game_or_a_replay(data, log):
    assert read(json.dumps(data)) == log


def test_our_notation_implies_no_auto_play():
    assert read("t6-c1 t6-c2") == ["t6-c1", "t6-c2"]


def test_commands_may_stand_among_moves():
    assert read("t1-c1 UNDO redo restart") == ["t1-c1", "undo", "redo", "restart"]


def test_undo_in_a_log_takes_back_the_whole_step_on_the_line_before():
    log = [*WINNING_LOG[:2], "undo", *WINNING_LOG[1:]]
    assert read("\n".join(log)) == log


@every_rule_set
def test_round_trip_in_our_notation(rules):
    rng = Random(7)
    for start in starting_points(rules, rng):
        if text := names(move for move, _ in wander(start, rules, rng, 30)):
            assert read_solution(text, start, rules) == text.split()


@pytest.mark.parametrize(
    ("text", "code", "phrase"),
    [
        ("6a 6b\n\n7b 7z", "malformed_move", "Line 3: '7z'"),
        ("6z 6b", "malformed_move", "Line 1: '6z'"),
        ("6a oops\n6b", "malformed_move", "Line 1: 'oops'"),
        ("6a\nthen a break\n6b", "malformed_move", "Line 2: 'then'"),
        ("t1-c0", "malformed_move", "Line 1: 't1-c0'"),
        ("Nothing but words", "malformed_move", "Line 1: 'Nothing'"),
        (DEAL_1, "malformed_move", "Line 1: 'JD'"),
        ("xh 6b 7b 7c", "malformed_move", "Line 1: 'xh'"),
        ("Game 1: 6z 6b 7b", "malformed_move", "Line 1: '6z'"),
        ("6a\n6z", "malformed_move", "Line 2: '6z'"),
        ("6a\n52 then: 7b", "malformed_move", "Line 2: 'then:'"),
        ("6a\nMove a card from stack 1 to home", "malformed_move", "Line 2"),
        ("{\\rtf1 6a 6b}", "not_plain_text", "plain UTF-8 text"),
        ("6a\nt6\ufffdc2", "not_plain_text", "Line 2"),
        ('{"moves": ["t1-c1"]}\n{"moves": []}', "malformed_json", "Line 2"),
        ("6a\nt6-c2", "mixed_notations", "Line 2"),
        ("6a undo", "mixed_notations", "undo"),
        (" \n# nothing\n", "empty_solution", "no moves"),
        ('{"moves": []}', "empty_solution", "no moves"),
        ('{"moves": 3}', "malformed_solution", '"moves"'),
        ('{"moves": ["t1-c1", 3]}', "malformed_solution", "Move 2"),
        ('{"moves": ["t1-c1", "3a"]}', "malformed_move", "Move 2: '3a'"),
        ("1a " * (MAX_ACTIONS + 1), "too_many_moves", "5,000"),
        (json.dumps({"moves": ["undo"] * (MAX_ACTIONS + 1)}), "too_many_moves", "5,000"),
        (" " * (MAX_TEXT_LENGTH + 1), "text_too_long", "1,000,000"),
    ],
    ids=lambda value: value[:14],
)
def test_text_that_is_no_solution(text, code, phrase):
    with refused(code, phrase):
        read(text)


def test_the_longest_solution_allowed_is_read_in_full():
    log = read("1a " + "ab ba " * (MAX_ACTIONS // 2 - 1) + "ab")
    assert (len(log), replay(START, MEDIUM, log).fault) == (MAX_ACTIONS, None)


def test_wide_games_take_only_our_notation():
    rules = RULE_SETS["sea-towers"]
    with refused("no_standard_notation", "Sea Towers"):
        read_solution("3a 10h", deal_board(1, rules), rules)


@pytest.mark.parametrize("text", [STANDARD_SOLUTION, "\n".join(WINNING_LOG)], ids=["3a", "t3-c1"])
def test_damaged_text_is_refused_or_gives_a_well_formed_log(text):
    rng = Random(8)
    scraps = ["", " ", "\n", ".", "9", "h", "m", "v", "vf", "x", "²", "\n1 ", " undo ", "Move:"]
    for _ in range(60):
        at = rng.randrange(len(text))
        log = []
        with suppress(MalformedError):
            log = read(text[:at] + rng.choice(scraps) + text[at + rng.randrange(3) :])
        assert all(map(parse_action, log))


def test_a_number_in_mid_line_is_a_move_unless_it_carries_the_numbering_on():
    clean = read_solution("6a 6b 36 7c", START, MEDIUM)
    assert read_solution("6a 6b 36. 7c", START, MEDIUM) == clean
    assert read_solution("1. 6a 2. 6b 3. 36 4. 7c", START, MEDIUM) == clean
    with pytest.raises(MalformedError, match="Line 1"):
        read_solution("6a 1: 6b 7c", START, MEDIUM)
