from playwright.sync_api import expect

from tests.browser.table import Table
from tests.support.accessibility import serious_violations


def test_a_grade_is_chosen_kept_to_and_left(visit):
    page = visit("/play?grade=2")
    table, shown, chooser = Table(page), page.locator("#deal-grade"), page.locator("#chooser")
    table.ready()
    expect(shown).to_have_text("Grade 2")

    def open_chooser():
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Choose a game or deal").click()

    open_chooser()
    assert serious_violations(page) == []
    page.get_by_label("Deal number").fill("617")
    page.get_by_label("Or practise a grade").select_option("9")
    chooser.get_by_role("button", name="Deal").click()
    expect(page.locator("#chooser-error")).to_contain_text("not both")
    page.get_by_label("Deal number").fill("")
    page.get_by_label("Or practise a grade").select_option("9")
    with table.new_game():
        chooser.get_by_role("button", name="Deal").click()
    expect(shown).to_have_text("Grade 9")

    page.reload()
    table.ready()
    with table.new_game():
        table.tool("deal").click()
    assert table.game()["grade"] == 9

    open_chooser()
    page.get_by_label("Deal number").fill("11982")
    with table.new_game():
        chooser.get_by_role("button", name="Deal").click()
    expect(shown).to_have_text("Grade 10")
    page.get_by_role("button", name="More").click()
    page.get_by_role("button", name="Give up").click()
    page.locator("#confirm").get_by_role("button", name="Give up").click()
    expect(page.locator("#outcome-game")).to_contain_text("Grade 10")
