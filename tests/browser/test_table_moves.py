"""What clicks, drags and keys do, and what the table says when they cannot."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import NEARLY_WON, arranged, table_with
from tests.browser.table import Table

RUN_OF_SIX = "9S 8H 7S 6H 5S 4H"


def exposed(table, *piles):
    shown = table.piles()
    return [shown.get(pile, [None])[-1] for pile in piles]


def test_one_click_sends_a_card_to_a_foundation_else_a_column_else_a_cell(visit):
    board = arranged("AH / 2S / 8H / 9S / 5D / KD 7C 6D / 8D / QH")
    table = table_with(visit(), board, clicks="send")

    for pile, size in [("t1", 1), ("t5", 1), ("t6", 2), ("t8", 1)]:
        table.click(pile, size)

    expect(table.moves).to_have_text("4")
    assert table.game_at(seq=4)["actions"][0] == "t1-f"
    assert exposed(table, "f3", "c1", "t6") == ["AH", "5D", "KD"]


def test_one_click_prefers_a_card_to_an_empty_column_and_that_to_a_cell(visit):
    table = table_with(visit(), arranged("- / 8H / 9S / 2D / 5C / 5D / 5H / 5S"), clicks="send")

    table.click("t2")
    table.click("t4")

    assert table.game_at(seq=2)["actions"] == ["t2-t3", "t4-t1"]


def test_a_setting_keeps_one_click_out_of_the_cells(visit):
    table = Table.open(visit(), "/deal/1", clicks="send", clicksUseCells=False)

    table.click("t1")

    expect(table.note).to_contain_text("The 6 of spades has nowhere to go. It needs a red 7")
    table.move("t1-c1")
    assert table.game_at(seq=1)["actions"] == ["t1-c1"]


@pytest.mark.parametrize("clicks", ["send", "select"])
def test_a_double_click_moves_one_card_to_a_cell(visit, clicks):
    table = Table.open(visit(), "/deal/1", clicks=clicks)
    x, y = table.point("t1")

    table.page.mouse.dblclick(x, y)

    assert exposed(table, "c1", "c2", "t1") == ["6S", None, "6D"]


def test_a_selected_column_gives_as_much_of_its_run_as_fits(visit):
    table = table_with(visit(), arranged("9S 8H 7S 6H / 9C"))

    table.click("t1")
    table.click("t2")

    assert table.game_at(seq=1)["actions"] == ["t1-t2x3"]


def test_cards_in_flight_do_not_hold_up_the_next_click(visit):
    table = Table.open(visit(), "/deal/1", clicks="send", reducedMotion=False)
    points = [table.point("t1", size) for size in (1, 2, 3)]
    table.page.evaluate(
        "document.querySelectorAll('.card').forEach(c => c.style.transition = '60s')"
    )

    for point in points:
        table.page.mouse.click(*point)

    assert table.page.evaluate("document.getAnimations().length") >= 3
    assert table.game_at(seq=3)["actions"] == ["t1-c1", "t1-c2", "t1-c3"]


def test_drops_are_forgiving(visit):
    table = table_with(visit(), arranged("8H / KD / 9S / AC / 4D"))
    (wrong_x, _), (right_x, y) = table.point("t2"), table.point("t3")

    table.drag(table.point("t1"), ((2 * wrong_x + right_x) / 3, y + 150))
    table.drag(table.point("t4"), table.point("f4"))
    table.move("t2-c1")
    table.move("t5-c1")

    assert table.game_at(seq=4)["actions"] == ["t1-t3", "t4-f", "t2-c1", "t5-c2"]


def test_a_refused_drop_says_why_and_the_card_goes_back(visit):
    table = Table.open(visit(), "/deal/1")
    before = table.card("6S").bounding_box()

    table.move("t1-t2")

    expect(table.note).to_have_text(
        "The 6 of spades cannot go on the 9 of clubs: it must be one rank lower."
    )
    assert table.card("6S").bounding_box() == before
    expect(table.moves).to_have_text("0")


def test_two_cells_and_a_column_move_six_cards_but_three_into_that_column(visit):
    table = table_with(visit(), arranged(f"{RUN_OF_SIX} / TD / -", cells="KC KD"))
    expect(table.page.locator("#run-limit")).to_have_text("6")
    expect(table.page.locator("#run-limit-empty")).to_have_text("3 to empty")

    table.move("t1-t3x4")
    expect(table.note).to_contain_text("only 3 can move there now")
    table.move("t1-t2x6")
    table.move("t2-t3x3")

    assert table.game_at(seq=2)["actions"] == ["t1-t2x6", "t2-t3x3"]


def test_with_no_room_a_run_of_two_is_refused_with_a_remedy(visit):
    table = table_with(visit(), arranged("9S 8H / TD", cells="KC KD KH KS"), clicks="send")

    table.click("t1", size=2)

    expect(table.note).to_have_text(
        "That run has 2 cards, and only 1 can move there now. "
        "Empty a cell or a column to move more."
    )
    expect(table.moves).to_have_text("0")


@pytest.mark.parametrize(("autoplay", "home"), [("off", "3H"), ("safe", "4H"), ("eager", "6H")])
def test_autoplay_takes_a_red_six_over_black_threes_only_if_eager(visit, autoplay, home):
    board = arranged("KC 6H 5H 4H KD / QS / QC / JS / JC / TS / TC / 9S", home=(3, 3, 3, 3))
    table = table_with(visit(), board, autoplay=autoplay)

    table.move("t1-c1")

    assert exposed(table, "f3") == [home]


@pytest.mark.parametrize("autoplay", ["off", "safe", "eager"])
def test_a_solution_has_the_same_move_count_under_any_autoplay(visit, autoplay):
    table = table_with(visit(), NEARLY_WON, autoplay=autoplay)

    table.move("t1-c1")
    table.move("t1-c2")
    table.move("t2-c3")
    if autoplay == "off":
        table.page.locator("#finish").click()

    table.expect_win()
    expect(table.moves).to_have_text("15")


def test_the_finish_is_offered_as_soon_as_foundation_moves_alone_would_win(visit):
    board = arranged(
        "9S 9H 4H / KH QH JH TH 8H 7H 6H 5H / KS QS TS JS / - / - / - / - / -", home=(13, 13, 3, 8)
    )
    table = table_with(visit(), board)
    finish = table.page.locator("#finish")
    expect(finish).to_be_hidden()

    table.move("t3-c1")
    finish.click()

    table.expect_win()


def test_one_undo_takes_back_a_move_and_its_autoplay_and_redo_repeats_both(visit):
    table = Table.open(visit(), "/deal/1", autoplay="safe")
    table.move("t6-c1")
    before = table.piles()
    table.move("t6-c2")
    after = table.piles()
    assert (after["f1"], after["f4"]) == (["AC", "2C"], ["AS"])

    for keys, expected in [("Control+z", before), ("Control+Shift+z", after), ("Meta+z", before)]:
        table.page.keyboard.press(keys)
        assert table.piles() == expected
    table.page.keyboard.press("Control+y")

    assert table.game_at(seq=6)["actions"][2:] == ["undo", "redo", "undo", "redo"]


def test_auto_sweeps_the_safe_cards(visit):
    board = arranged("KC 5H 4H / QS / QC / JS / JC / TS / TC / 9S", home=(3, 3, 3, 3))
    table = table_with(visit(), board)

    table.tool("auto").click()
    table.page.mouse.click(*table.point("t2"), button="right")

    assert exposed(table, "f3", "t1") == ["4H", "5H"]
    expect(table.note).to_have_text("No card can safely go home yet.")


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ("* JC / JS / 9C / 9S / 7C / 7S / 5C / 5S KS", "No moves are left."),
        ("* JC / JS / 9C 8H / 9S / 3C / 3S / 5C / 5S KS", "The only moves left lead nowhere."),
    ],
)
def test_a_position_with_no_moves_is_announced(visit, columns, words):
    table = table_with(visit(), arranged(columns, cells="KC KD KH"))
    expect(table.note).to_be_empty()

    table.move("t8-c4")

    expect(table.note).to_contain_text(words)


def test_a_click_does_not_choose_the_base_rank(visit):
    table = Table.open(visit(), "/deal/1?variant=selective", clicks="send")
    expect(table.note).to_contain_text("its rank will start all four")

    table.click("t1")
    table.move("t2-f")

    assert table.game_at(seq=2)["actions"] == ["t1-c1", "t2-f"]
