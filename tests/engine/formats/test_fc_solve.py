"""Against the real fc-solve: it reads our boards, and we read all that it prints."""

import subprocess
from random import Random

import pytest

from game.engine.deals import deal_board
from game.engine.formats.boards import read_board, write_board
from game.engine.formats.solutions import read_solution
from game.engine.formats.standard import write_standard
from game.engine.moves import parse_move
from game.engine.replay import replay
from game.engine.variants import MEDIUM, RULE_SETS
from tests.engine.formats.pasting import PASTED_FORMS
from tests.engine.helpers import refused, scattered
from tests.support.programs import require_program

GAMES = {
    "medium": "",
    "easy": "--freecells-num 5",
    "bakers-game": "--game bakers_game",
    "eight-off": "--game eight_off",
    "sea-towers": "--game seahaven",
    "big": "--decks-num 2 --stacks-num 10 --freecells-num 8",
}
WITH_BOARDS = ["", "-p", "-p -t -sam", "-sam"]


def fc_solve(board, rules, options):
    command = [require_program("fc-solve"), *GAMES[rules.key].split(), *options.split(), "-"]
    text = write_board(board, rules)
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def winning_log(output, start, rules):
    log = read_solution(output, start, rules)
    state, fault = replay(start, rules, log)
    assert (state.won, fault) == (True, None)
    return log


@pytest.mark.parametrize("key", GAMES)
def test_each_display_gives_the_same_board_and_moves(key):
    rules = RULE_SETS[key]
    for start in (deal_board(3, rules), scattered(rules, Random(10), most_left=6)):
        log = winning_log(fc_solve(start, rules, "-m"), start, rules)
        for options in WITH_BOARDS:
            output = fc_solve(start, rules, options)
            assert read_board(output, rules) == start
            assert read_solution(output, start, rules) == log


@pytest.mark.parametrize("options", WITH_BOARDS)
def test_pasted_output_reads_as_clean_output(options):
    start = scattered(MEDIUM, Random(11), most_left=6)
    output = fc_solve(start, MEDIUM, options)
    log = winning_log(output, start, MEDIUM)
    # fc-solve aligns its boards with spaces, and nobody retypes them with other separators.
    for name in PASTED_FORMS.keys() - {"commas", "spreadsheet", "tabs"}:
        text = PASTED_FORMS[name](output)
        assert read_board(text, MEDIUM) == start, name
        assert read_solution(text, start, MEDIUM) == log, name


@pytest.mark.parametrize("options", ["-m -snx", "-sam -snx", "-p -t -sam -snx"])
def test_standard_notation_with_sizes_means_what_fc_solve_played(options):
    for number in (1, 2, 3):
        start = deal_board(number, MEDIUM)
        log = winning_log(fc_solve(start, MEDIUM, "-m"), start, MEDIUM)
        assert read_solution(fc_solve(start, MEDIUM, options), start, MEDIUM) == log


@pytest.mark.parametrize("key", ["medium", "easy", "eight-off"])
def test_standard_notation_without_sizes_still_wins(key):
    rules = RULE_SETS[key]
    for number in range(1, 9):
        start = deal_board(number, rules)
        winning_log(fc_solve(start, rules, "-m -sn"), start, rules)


@pytest.mark.parametrize("key", ["medium", "eight-off"])
def test_we_write_standard_notation_as_fc_solve_does(key):
    rules = RULE_SETS[key]
    start = deal_board(1, rules)
    moves = map(parse_move, read_solution(fc_solve(start, rules, "-m"), start, rules))
    theirs = fc_solve(start, rules, "-m -snx").split("\n\n")[1].split()
    assert [
        move.removesuffix("v1") for move in write_standard(start, rules, moves).split()
    ] == theirs


def test_a_search_that_failed_holds_no_solution():
    start = deal_board(1, MEDIUM)
    with refused("empty_solution", "fc-solve found no solution"):
        read_solution(fc_solve(start, MEDIUM, "-m -sn -mi 2"), start, MEDIUM)


def test_a_gap_between_printed_boards_is_reported():
    start = deal_board(1, MEDIUM)
    divider = "=" * 20
    boards = fc_solve(start, MEDIUM, "-p").split(divider)
    with refused("malformed_solution", "not one move"):
        read_solution(divider.join(boards[:1] + boards[9:]), start, MEDIUM)
