"""Someone who has never played takes the lessons."""

import re

from playwright.sync_api import expect

from game.learning.lessons.course import LESSONS
from tests.browser.table import PHONE, Table
from tests.support.accessibility import serious_violations

# Takes every move that the coach lets through, from every position that such moves reach.
EXPLORE = """async (slugs) => {
  const base = document.querySelector("script[src$='/page.js']").src;
  const names = "lessons/coach engine/board engine/moves engine/options engine/referee";
  const load = (name) => import(new URL(`${name}.js`, base));
  const modules = await Promise.all(names.split(" ").map(load));
  const { Coach, positionKey, parseMove, legalMoves, applyMoves } = Object.assign({}, ...modules);
  const faults = [];
  for (const slug of slugs) {
    const { rules, tasks } = await (await fetch(`/api/v1/lessons/${slug}`)).json();
    for (const [index, task] of tasks.entries()) {
      const coach = new Coach(task, rules);
      const fault = (what) => faults.push(`${slug} ${index + 1}: ${what}`);
      const after = (board, move) => applyMoves(board, coach.stepOf(move, board), rules);
      const unsaid = new Set(task.mistakes.map(({ answer }) => answer));
      const reached = new Map([["", [task.board, 0]]]);
      for (const [board, made] of reached.values()) {
        if (coach.isDone(board) !== (made === task.solution.length)) fault(`ends in ${made}`);
        if (coach.isDone(board)) continue;
        if (!coach.nextMove(board, made)) fault("stuck");
        for (const move of legalMoves(board, rules)) {
          const objection = coach.objection(move, board, made);
          const next = after(board, move);
          if (objection) unsaid.delete(objection);
          else reached.set(positionKey(next) + made, [next, made + 1]);
        }
      }
      for (const answer of unsaid) fault(`never says ${answer}`);
      task.solution.map(parseMove).reduce((board, move, made) => {
        if (coach.objection(move, board, made)) fault(`refuses its own move ${made + 1}`);
        return after(board, move);
      }, task.board);
    }
  }
  return faults;
}"""


def test_a_newcomer_takes_the_first_lesson_on_a_phone_and_makes_mistakes(visit):
    page = visit(**PHONE)
    # Eager auto-play would send the 3 home after the 2.
    table = Table.open(page, "/deal/1", autoplay="eager", clicks="send")
    page.get_by_role("link", name="New to FreeCell?").tap()
    brief, onward = page.locator("#brief"), page.get_by_role("button", name="Next")
    expect(brief).to_contain_text("You win by sending every card home")

    def tap(pile, size=1):
        page.touchscreen.tap(*table.point(pile, size))

    before = table.ready().piles()
    tap("t2", size=2)
    expect(table.note).to_contain_text("The king of diamonds is covered")
    for pile in ("t3", "t8"):
        tap(pile)
    expect(table.note).to_contain_text("Parking the queen of hearts is allowed, but")
    expect(table.card("AH")).to_have_attribute("data-mark", "hint")
    assert table.piles() == before
    assert serious_violations(page) == []
    # A tap straight after a quick drag must not be lost.
    table.move("t1-f", by="touch_drag")
    onward.tap()
    expect(brief).to_contain_text("A foundation goes up")

    page.reload()
    table.ready()
    tap("t2")
    expect(table.note).to_contain_text("The 3 goes home only after the 2 of hearts")
    tap("t4")
    expect(table.card("2H")).to_have_attribute("data-pile", "f3")
    expect(table.card("3H")).to_have_attribute("data-pile", "t2")
    tap("t2")
    onward.tap()

    page.route("**/finish", lambda route: route.abort(), times=1)
    for _ in range(6):
        page.keyboard.press("h")
    expect(brief).to_contain_text("Lesson finished")
    expect(table.note).to_contain_text("This lesson is not saved yet")
    with page.expect_response("**/finish"):
        page.evaluate("dispatchEvent(new Event('online'))")
    page.get_by_role("link", name="All lessons").tap()
    expect(page.get_by_text("1 of 7 finished")).to_be_visible()
    expect(page.get_by_role("link", name="Carry on")).to_have_attribute("href", "/lessons/cells")
    expect(page.locator(".illustration .card").first).to_be_visible()
    assert serious_violations(page) == []
    visit.expect_errors("ERR_FAILED")


def test_nobody_can_get_stuck_and_the_last_lesson_leads_to_a_grade_1_deal(visit):
    page = visit()
    table = Table.open(page, "/lessons/planning")
    assert page.evaluate(EXPLORE, list(LESSONS)) == []

    for task in LESSONS["planning"]["tasks"]:
        expect(page.locator("#brief")).to_have_text(task["text"])
        table.play_at_once(task["solution"])
        expect(page.locator("#brief")).to_contain_text(task["praise"])
        page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/games/\w+$"))
    assert (table.ready().game()["mode"], table.game()["grade"]) == ("practice", 1)
    assert page.request.get("/api/v1/lessons").json()["results"][-1]["finished_at"]
