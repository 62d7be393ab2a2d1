from playwright.sync_api import expect

from tests.browser.table import Table
from tests.engine.samples import ROWS_WITH_A_GAP, TWO_WAYS
from tests.support.accessibility import serious_violations

FIRST_IN_ROWS = "Column 1: queen of diamonds, on king of clubs"


def test_the_chooser_shows_the_board_and_asks_when_it_reads_two_ways(visit):
    page = visit("/play?choose=1")
    chooser = page.locator("#chooser")
    page.get_by_label("Or paste a board").fill(f"NumFcs=2\n{ROWS_WITH_A_GAP}")
    expect(chooser).to_contain_text("Read as TwoCell, with 2 cells")
    expect(chooser.get_by_role("img", name=FIRST_IN_ROWS)).to_be_visible()

    page.get_by_label("Or paste a board").fill(TWO_WAYS)
    chooser.get_by_role("button", name="Deal").click()
    expect(page.locator("#chooser-error")).to_contain_text("Choose whether")
    expect(chooser.get_by_role("img", name="Column 1")).to_have_count(2)
    assert serious_violations(page) == []

    page.get_by_label("Each line is a row").check()
    expect(chooser.get_by_role("button", name="Deal")).to_be_in_viewport()
    chooser.get_by_role("button", name="Deal").click()
    expect(chooser).to_be_hidden()
    assert " ".join(Table(page).ready().piles()["t1"]) == "AH 3D KD JC 6C JD KC QD"


def test_an_import_starts_from_the_board_on_show(visit):
    page = visit("/import")
    page.get_by_label("Moves", exact=True).fill("1a")
    page.get_by_text("The deal has no number").click()
    page.get_by_label("Starting board").fill(TWO_WAYS)
    page.get_by_label("Each line is a row").check()
    expect(page.get_by_role("img", name="Column 1")).to_have_count(1)
    expect(page.get_by_role("img", name=FIRST_IN_ROWS)).to_be_visible()

    page.get_by_role("button", name="Watch").click()
    expect(page.locator('.card[data-card="QD"]')).to_have_attribute("data-pile", "t1")
