"""Hasty, sloppy and foreign input plays what was meant, and no more."""

import pytest
from playwright.sync_api import expect

from tests.browser.positions import arranged, table_with
from tests.browser.table import Table

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Fingers:
    """Touches with timestamps of their own, which a slow machine does not stretch."""

    def __init__(self, page):
        self._screen, self._at = page.context.new_cdp_session(page), page.evaluate("Date.now()")

    def touch(self, phase, *points, after_ms=20):
        self._at += after_ms
        touches = [{"x": x, "y": y, "id": finger} for finger, (x, y) in points]
        event = {"type": phase, "touchPoints": touches, "timestamp": self._at / 1000}
        self._screen.send("Input.dispatchTouchEvent", event)

    def tap(self, point, after_ms=20):
        self.touch("touchStart", (0, point), after_ms=after_ms)
        self.touch("touchEnd")


def actions_once_settled(table):
    """A last, deliberate action shows that nothing else is on its way."""
    table.page.keyboard.press("p")
    expect(table.page.locator("#paused")).to_be_visible()
    return table.game()["actions"][:-1]


@pytest.mark.parametrize(("after_ms", "aside_px"), [(130, 6), (360, 0)])
def test_a_sloppy_double_tap_is_one_move_and_another_card_is_the_next(visit, after_ms, aside_px):
    table = Table.open(visit(**PHONE), "/deal/1", clicks="send")
    fingers, (x, y), other = Fingers(table.page), table.point("t1"), table.point("t2")
    fingers.tap((x, y))
    fingers.tap((x + aside_px, y), after_ms)
    fingers.tap(other, 50)
    assert actions_once_settled(table) == ["t1-c1", "t2-c2"]


def test_a_thumb_on_the_felt_blocks_no_tap(visit):
    table = Table.open(visit(**PHONE), "/deal/1", clicks="send")
    fingers, card, (x, y) = Fingers(table.page), (1, table.point("t1")), table.point("t8")
    thumb = 0, (x, y + 200)
    fingers.touch("touchStart", thumb)
    fingers.touch("touchStart", thumb, card)
    fingers.touch("touchEnd", card)
    fingers.touch("touchEnd")
    assert actions_once_settled(table) == ["t1-c1"]


def test_a_resize_cancels_a_drag(visit):
    table = Table.open(visit(viewport={"width": 1280, "height": 800}), "/deal/1")
    page = table.page
    page.mouse.move(*table.point("t8"))
    page.mouse.down()
    page.mouse.move(*table.point("t7"))
    page.set_viewport_size({"width": 800, "height": 800})
    expect(page.locator(".dragged")).to_have_count(0)
    page.mouse.move(*table.point("c4"))
    page.mouse.up()
    assert actions_once_settled(table) == []


def test_shortcuts_work_on_layouts_of_other_scripts(visit):
    table = Table.open(visit(), "/deal/1")
    table.move("t1-c1")
    for key, code, control in (("я", "KeyZ", True), ("ρ", "KeyR", False), ("ו", "KeyU", False)):  # noqa: RUF001
        event = {"key": key, "code": code, "ctrlKey": control}
        table.page.locator("body").dispatch_event("keydown", event)
    assert actions_once_settled(table) == ["t1-c1", "undo", "redo", "undo"]


def test_no_moves_left_is_said_beside_a_column_that_only_a_king_may_fill(visit):
    table = Table.open(visit(), "/deal/1?variant=sea-towers", autoplay="safe")
    table.play(["t3-c1", "t3-c4", "t3-c2", "t7-t10"])
    expect(table.note).to_contain_text("No moves are left")


def test_an_empty_column_takes_as_much_of_a_run_as_can_move(visit):
    table = table_with(visit(), arranged("9S 8H 7S 6H 5S / -", cells="KC KD KH"))
    table.click("t1", size=5)
    table.click("t2")
    assert actions_once_settled(table) == ["t1-t2x2"]


def test_dragging_a_card_off_a_foundation_says_why_it_stays(visit):
    table = table_with(visit(), arranged("9S", home=(2, 0, 0, 0)))
    table.drag(table.point("f1"), table.point("c1"))
    expect(table.note).to_have_text("A card on a foundation stays there.")


def test_a_double_click_on_a_button_means_it_once_and_moves_no_card(visit):
    table = Table.open(visit(), "/play?mode=solo", clicks="send")
    page = table.page
    table.move("t1-c1")
    table.tool("deal").dblclick()
    stay = page.get_by_role("button", name="Keep playing")
    # Wherever the dialog has the button, this puts a card that can move beneath it.
    x, y = table.point("t5")
    stay.evaluate(
        "(button, [x, y]) => Object.assign(button.style,"
        " { position: 'fixed', left: `${x - 20}px`, top: `${y - 10}px` })",
        [x, y],
    )
    page.mouse.dblclick(x, y)
    expect(page.locator("#board")).not_to_have_attribute("aria-busy", "true")
    table.tool("pause").dblclick()
    expect(page.locator("#paused")).to_be_visible()
    assert table.game()["actions"] == ["t1-c1", "pause"]
    visit.expect_errors("409")
