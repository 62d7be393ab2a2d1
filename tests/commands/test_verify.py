import io
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from game.engine.formats.text import MAX_TEXT_LENGTH
from tests.engine.samples import DEAL_1, STANDARD_SOLUTION, TWO_WAYS, WINNING_LOG

WON = "Won in 104 moves.\n"


@pytest.mark.parametrize("text", [STANDARD_SOLUTION, "\n".join(WINNING_LOG)], ids=["3a", "t3-c1"])
def test_either_notation_wins(run, text):
    assert run("verify --deal 1 -", stdin=text) == WON


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(run, encoding):
    for name, text in (("board", DEAL_1), ("moves", STANDARD_SOLUTION)):
        Path(name).write_text("Partie numéro 1\n" + text, encoding=encoding, newline="\r\n")
    assert run("verify --board board moves") == WON


def test_a_file_that_another_encoding_damaged_is_told_so(run):
    Path("moves").write_text("t6\N{EN DASH}c1", encoding="cp1252")
    with pytest.raises(CommandError, match=r"moves: Line 1: .* Save it as plain UTF-8 text"):
        run("verify --deal 1 moves")


def test_a_board_states_its_cells_unless_the_option_does(run):
    Path("board").write_text(f"NumFcs=2\n{DEAL_1}")
    with pytest.raises(CommandError, match="There is no cell 3"):
        run("verify --board board -", stdin=STANDARD_SOLUTION)
    assert run("verify --board board --cells 4 -", stdin=STANDARD_SOLUTION) == WON


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("", "reads two ways.*--lines"),
        ("--lines rows", "holds QD"),
        ("--lines columns", "holds JS"),
    ],
)
def test_a_board_that_reads_two_ways_takes_an_option(run, option, message):
    Path("board").write_text(TWO_WAYS)
    with pytest.raises(CommandError, match=message):
        run(f"verify --board board {option} -", stdin="t1-c1 t2-c1")


def test_a_square_deal_is_read_in_columns_with_a_note(run):
    Path("board").write_text(run("deal 1 --variant double"))
    Path("moves").write_text("t1-c1")
    stderr = io.StringIO()
    with pytest.raises(CommandError, match="not won"):
        call_command("verify", "--board=board", "--variant=double", "moves", stderr=stderr)
    assert "read as columns. If they are rows, add --lines rows" in stderr.getvalue()


def test_the_board_may_come_from_standard_input(run):
    Path("moves").write_text(STANDARD_SOLUTION)
    assert run("verify --board - moves", stdin=run("deal 1 --json")) == WON


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("--deal 1 -", "6a 6b 7a", "Move 3 (t7-c1): Cell 1 already holds 3D."),
        ("--deal 1 -", "6a 6b", "not won: after move 2 (t6-c2 t6-f c2-f t6-f), 3 of 52 cards"),
        ("--deal 1 -", " ".join(WINNING_LOG) + " t1-c1", "Move 105 (t1-c1): The game is over."),
        ("--deal 1 --cells 1 -", "6a 6b", "Move 2 (t6-c2): There is no cell 2"),
        ("--deal 1 --variant forecell -", "6a", "Move 1 (t6-c1): Cell 1 already holds 6S."),
        ("--deal 1 --variant eight-off --cells 6 -", "", "deals a card to cell 7"),
        ("--deal 1 --cells 11 -", "", "--cells"),
        ("--deal 1 -", "6a\n6z", "Standard input: Line 2: '6z' is not a move."),
        ("--deal 1 -", "1a " * 2 * MAX_TEXT_LENGTH, "at most 1,000,000 characters"),
        ("--deal 1 absent", "", "Cannot read absent: No such file or directory."),
        ("--deal 1 .", "", "Cannot read .: Is a directory."),
        ("--board - moves", DEAL_1.replace("5S", "7H"), "line 4 and line 6. 5S is missing."),
        ("--board - -", "", "not both"),
        ("-", "", "--deal --board is required"),
    ],
    ids=lambda value: value[:24],
)
def test_failures_name_their_cause(run, arguments, stdin, message):
    with pytest.raises(CommandError) as caught:
        run(f"verify {arguments}", stdin=stdin)
    assert message in str(caught.value)
    assert caught.value.returncode == 1
