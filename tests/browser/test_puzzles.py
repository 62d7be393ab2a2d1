import re
from functools import cache

from playwright.sync_api import expect

from game.engine.autoplay import eager_moves, safe_moves
from game.engine.moves import HOME
from game.engine.referee import apply_move, apply_moves
from game.engine.variants import MEDIUM
from game.learning.puzzles.generator.starters import read_starters
from game.learning.puzzles.supply import puzzle_for
from tests.browser.table import PHONE, Table, post
from tests.puzzles.puzzling import wrong_move
from tests.reviews.games import BLUNDER, THROWN
from tests.support.accessibility import serious_violations

starters = cache(read_starters)


def by_hand(problem):
    """Its solution, less what the trainer's auto-play does."""
    board, automatic = problem.board, 0
    for move in problem.moves:
        if automatic:
            automatic -= 1
        elif move.target != HOME or not problem.is_reached(board):
            yield str(move)
            automatic = len(safe_moves(apply_move(board, move, MEDIUM), MEDIUM))
        board = apply_move(board, move, MEDIUM)


def tempts_eager_autoplay(problem):
    board = apply_move(problem.board, problem.moves[0], MEDIUM)
    settled = apply_moves(board, safe_moves(board, MEDIUM), MEDIUM)
    return bool(eager_moves(settled, MEDIUM)) and problem.moves[1].target != HOME


def test_a_newcomer_solves_a_shared_puzzle_by_keyboard_across_a_reload(visit):
    problem = next(
        each
        for each in starters()
        if (each.goal, each.par) == ("card", 4) and tempts_eager_autoplay(each)
    )
    first, *rest = by_hand(problem)
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    path = puzzle_for(problem).get_absolute_url()
    table = Table.open(page, path, autoplay="eager")
    expect(page.locator("#brief-title")).to_have_text(re.compile("Send the .+ home in 4 moves"))
    expect(page.locator(".aim")).to_have_attribute("data-card", str(problem.card))

    with page.expect_response("**/moves"):
        table.move(first, by="keyboard")
    expect(page.locator("#moves-left")).to_have_text("3")
    expect(table.tool("undo")).to_be_disabled()
    board = apply_move(problem.board, problem.moves[0], MEDIUM)
    home = board.cards_home + len(safe_moves(board, MEDIUM))
    expect(page.locator(".card[data-pile^=f]")).to_have_count(home)
    assert serious_violations(page) == []

    page.reload()
    expect(page.locator("#moves-left")).to_have_text("3")
    for move in rest:
        table.move(move, by="keyboard")
    expect(page.locator("#brief-title")).to_have_text("Solved!")
    expect(page.locator("#rating-change")).to_have_text(re.compile(r"\+\d+"))

    page.get_by_role("button", name="Share").click()
    expect(table.note).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith(path)
    page.keyboard.press("n")
    expect(page).not_to_have_url(re.compile(path))
    expect(page.locator("#rating-change")).to_be_empty()


def test_on_a_phone_a_move_made_offline_stands_and_the_solution_is_stepped_through(visit):
    page = visit(**PHONE)
    post(page, "/auth/session")
    table = Table.open(page, "/puzzles/daily")
    expect(page.get_by_role("heading", level=1)).to_have_text("Daily puzzle")
    puzzle = page.request.get("/api/v1/puzzles/daily").json()
    page.context.set_offline(True)
    table.move(wrong_move(puzzle, [""]), by="tap")
    expect(page.locator("#moves-left")).to_have_text(str(puzzle["par"] - 1))
    page.goto("about:blank")
    page.context.set_offline(False)
    page.goto("/puzzles/daily")
    expect(page.locator("#moves-left")).to_have_text(str(puzzle["par"] - 1))

    table.tool("solution").tap()
    page.get_by_role("button", name="Show it").tap()
    expect(page.locator("#rating-change")).to_have_text(re.compile("\N{MINUS SIGN}"))
    assert serious_violations(page) == []
    while table.tool("solution").inner_text().strip() == "Forward":
        expect(page.locator("[data-mark=good-target]")).to_have_count(1)
        page.keyboard.press("s")
    expect(page.locator("#moves-left")).to_have_text("0")
    table.tool("retry").tap()
    expect(page.locator("#brief-text")).to_contain_text("practice now")
    expect(page.locator("#moves-left")).to_have_text(str(puzzle["par"]))
    visit.expect_errors("ERR_INTERNET_DISCONNECTED")


def test_a_review_leads_to_trying_the_losing_move_again(visit):
    page = visit()
    post(page, "/auth/session")
    game = f"/games/{post(page, '/games', mode='practice', deal=1)['id']}"
    post(page, f"{game}/actions", seq=1, actions=THROWN)
    Table.open(page, f"{game}/mistakes")
    page.get_by_role("link", name="Learn from your mistakes").click()
    table, title = Table(page), page.locator("#brief-title")
    mistakes = page.request.get(f"/api/v1{game}/mistakes").json()["mistakes"]
    expect(page.locator("#progress")).to_have_text(f"1 of {len(mistakes)}")
    for _ in mistakes[1:]:
        page.keyboard.press("n")
    expect(title).to_have_text("Find a move that keeps the win")
    expect(page.locator("[data-mark=bad]")).to_have_attribute("data-card", "6S")

    table.move(BLUNDER)
    expect(title).to_have_text("That is what you played")
    table.tool("retry").click()
    table.move(mistakes[-1]["better"])
    expect(title).to_have_text("Good move!")
    assert serious_violations(page) == []
    table.tool("next").click()
    expect(page.locator("#brief-text")).to_contain_text(f"for 1 of {len(mistakes)}")
