"""Pasted boards, through each route that takes one."""

import pytest

from game.play.models import Deal
from tests.engine.samples import DEAL_1, ROWS_WITH_A_GAP, TWO_WAYS
from tests.support.players import error_of

IN_COLUMNS, IN_ROWS = "AH AS 4H AC 2D 6S TS JS", "AH 3D KD JC 6C JD KC QD"


def first_column(board):
    return " ".join(board["columns"][0])


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ({"board": ROWS_WITH_A_GAP}, "rows"),
        ({"board": TWO_WAYS}, None),
        ({"board": TWO_WAYS, "lines": "columns"}, "columns"),
    ],
)
def test_a_board_is_shown_each_way_that_it_reads(player, body, lines):
    answer = player.post("/boards", **body).json()

    assert answer["lines"] == lines
    assert {each["lines"]: first_column(each["board"]) for each in answer["readings"]} == {
        "columns": IN_COLUMNS,
        "rows": IN_ROWS,
    }
    assert not Deal.objects.exists()


@pytest.mark.parametrize(
    ("route", "body", "field"),
    [
        ("/games", {"mode": "practice"}, "start"),
        ("/submissions", {"solution": "1a"}, "start"),
        ("/imports", {"text": "1a"}, "start"),
        ("/solves", {}, "board"),
    ],
)
def test_every_route_asks_and_takes_the_choice(player, route, body, field):
    assert error_of(player.post(route, board=TWO_WAYS, **body)) == (400, "ambiguous_board")
    for lines, column in (("columns", IN_COLUMNS), ("rows", IN_ROWS)):
        answer = player.post(route, board=TWO_WAYS, lines=lines, **body).json()
        assert first_column(answer[field]) == column


def test_a_board_states_its_cells(player):
    board = f"NumFcs=2\n{DEAL_1}"

    assert player.post("/boards", board=board).json()["rules"]["key"] == "twocell"
    assert player.start(board=board, difficulty="medium")["start"]["cells"] == [None, None]
    for refused in ({"board": board, "variant": "relaxed"}, {"board": f"NumFcs=x\n{DEAL_1}"}):
        assert error_of(player.post("/boards", **refused)) == (400, "wrong_cell_count")


def test_a_document_is_told_to_be_saved_as_text(player):
    assert error_of(player.post("/imports", text="PK\x03\x04\x00")) == (400, "not_plain_text")


@pytest.mark.parametrize(
    ("route", "shape", "status"),
    [("/imports", "ImportRequest", 202), ("/boards", "PastedBoardRequest", 200)],
)
def test_the_example_in_the_docs_is_accepted(player, route, shape, status):
    [example] = player.get("/schema").json()["components"]["schemas"][shape]["examples"]

    assert player.post(route, **example).status_code == status
