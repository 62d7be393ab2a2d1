"""Steps that the browser tests of races share."""

from playwright.sync_api import expect

from tests.browser.table import EXACT, post, preset
from tests.support.accessibility import serious_violations
from tests.support.winning import wait_until_plausible


def arrive(visit, path=None, **options):
    page = visit(**options)
    preset(page, reducedMotion=True, **EXACT)
    if path:
        page.goto(path)
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def row(page, name):
    return page.locator("#standings li", has_text=name)


def look_over(page):
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def finish(table, steps, began=None):
    """All but the last step arrive as from another tab, and the last is played by hand."""
    seq = table.game()["seq"]
    post(table.page, f"/games/{table.game_id}/actions", seq=seq + 1, actions=steps[seq:-1])
    expect(table.moves).to_have_text(str(len(steps) - 1))
    if began:
        wait_until_plausible(steps, began)
    table.play(steps[-1:])
    table.expect_win()


def give_up(table):
    post(
        table.page,
        f"/games/{table.game_id}/actions",
        seq=table.game()["seq"] + 1,
        actions=["resign"],
    )
