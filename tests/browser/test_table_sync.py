"""The table and the server stay in step through reloads, drops, refusals and other tabs."""

import json

from playwright.sync_api import expect

from tests.browser.line import Line
from tests.browser.positions import NEARLY_WON, table_with
from tests.browser.table import Table, stored
from tests.engine.samples import WINNING_MOVES
from tests.support.client import Client


def seconds_shown(table):
    minutes, seconds = table.page.locator("#time").text_content().split(":")
    return int(minutes) * 60 + int(seconds)


def test_a_reload_at_move_30_resumes_there_with_the_clock_running(visit):
    table = Table.open(visit(), "/deal/1")
    table.play(WINNING_MOVES[:30], by="keyboard")
    expect(table.page.locator("#time")).not_to_have_text("0:00")
    position, before = table.piles(), seconds_shown(table)

    table.page.reload()

    assert table.ready().piles() == position
    expect(table.moves).to_have_text("30")
    resumed = table.page.locator("#time").text_content()
    assert seconds_shown(table) >= before
    expect(table.page.locator("#time")).not_to_have_text(resumed)
    table.tool("undo").click()
    assert table.game_at(seq=31)["actions"] == [*WINNING_MOVES[:30], "undo"]


def test_moves_made_during_a_ten_second_drop_arrive_once_each(visit):
    page = visit()
    line, table = Line(page), Table.open(page, "/deal/1")
    table.play(WINNING_MOVES[:2])
    table.game_at(seq=2)
    line.loses_received = True
    table.play(WINNING_MOVES[2:4])
    table.game_at(seq=4)

    line.cut()
    table.play(WINNING_MOVES[4:9])
    page.wait_for_timeout(10_000)
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    assert table.game()["seq"] == 4
    line.mend()

    assert table.game_at(seq=9)["actions"] == WINNING_MOVES[:9]
    expect(page.locator("#connection")).to_be_empty()
    expect(table.moves).to_have_text("9")


def test_unacknowledged_moves_survive_a_reload_with_no_network(visit):
    table = Table.open(visit(service_workers="allow"), "/deal/1")
    page = table.page
    table.wait_until_installed()
    table.play(WINNING_MOVES[:2])
    table.game_at(seq=2)
    page.context.set_offline(True)
    table.play(WINNING_MOVES[2:5])

    page.reload()
    expect(table.moves).to_have_text("5")
    table.ready().play(WINNING_MOVES[5:6])
    page.context.set_offline(False)

    assert table.game_at(seq=6)["actions"] == WINNING_MOVES[:6]
    visit.expect_errors("ERR_INTERNET_DISCONNECTED")


def test_leaving_an_idle_tab_keeps_the_moves_that_another_could_not_send(visit):
    table = Table.open(visit(), "/deal/1")
    context, address = table.page.context, table.page.url
    idle = context.new_page()
    idle.goto(address)
    Table(idle).ready()
    context.route("**/actions", lambda route: None)  # Never answered.
    Line(table.page).cut()
    table.page.reload()
    table.ready().play(WINNING_MOVES[:2])
    expect(table.moves).to_have_text("2")

    idle.evaluate("dispatchEvent(new Event('pagehide'))")

    [batch] = stored(idle, "outbox").values()
    assert batch == {"seq": 1, "actions": WINNING_MOVES[:2]}


def test_a_hidden_tab_sends_its_move_without_waiting_for_a_frame(visit):
    table = Table.open(visit(), "/deal/1")
    table.page.evaluate("""() => {
      window.requestAnimationFrame = () => 0;
      Object.defineProperty(document, "hidden", { value: true });
    }""")

    table.play_at_once(WINNING_MOVES[:2])

    assert table.game_at(seq=2)["actions"] == WINNING_MOVES[:2]


def test_closing_the_tab_during_the_finish_still_records_the_win(visit, server):
    table = table_with(visit(), NEARLY_WON, autoplay="safe", reducedMotion=False)
    game_id = table.game_id
    for move in ("t1-c1", "t1-c2", "t2-c3"):
        table.move(move)

    assert table.outcome.is_hidden()
    table.page.close()

    assert Client(server.url).game_when(game_id, "won")["moves"] == 15


def test_a_win_that_the_socket_lost_is_delivered_on_leaving(visit, server):
    page = visit()
    line, table = Line(page), table_with(page, NEARLY_WON, autoplay="safe")
    game_id = table.game_id
    line.cut()
    for move in ("t1-c1", "t1-c2", "t2-c3"):
        table.move(move)

    page.goto("/play?choose=1")

    assert Client(server.url).game_when(game_id, "won")["moves"] == 15


def test_a_refusal_puts_the_table_back_where_the_server_is(visit):
    page = visit()
    line, table = Line(page), Table.open(page, "/deal/1")
    dealt = table.piles()
    line.rewrite = lambda frame: frame.replace("t1-c1", "t1-f")

    table.move("t1-c1")

    expect(table.note).to_contain_text("The table now shows where it stands.")
    assert table.piles() == dealt
    table.move("t2-c1")
    assert table.game_at(seq=1)["actions"] == ["t2-c1"]


def test_a_move_waits_for_a_hint_that_is_on_its_way_but_not_for_ever(visit):
    page, held = visit(), []
    page.clock.install()
    table = Table.open(page, "/deal/1")
    page.route("**/hint", lambda route: held.append(route))
    with page.expect_request("**/hint"):
        table.tool("hint").click()
    table.move("t1-c1")
    expect(table.note).to_have_text("One moment: your hint is on its way.")
    held[0].continue_()
    expect(page.locator("[data-mark=hint]")).to_have_count(1)

    table.move("t1-c1")
    with page.expect_request("**/hint"):
        table.tool("hint").click()
    page.clock.fast_forward(5000)
    table.move("t2-c2")
    table.game_at(seq=3)
    held[1].continue_()
    expect(table.note).to_contain_text("That cost no hint")
    assert table.game()["actions"] == ["hint", "t1-c1", "t2-c2"]
    expect(page.locator("#hints-left")).to_have_text("2")
    visit.expect_errors("409")


def test_another_tab_plays_the_same_game_and_a_stranger_only_watches(visit):
    table = Table.open(visit(), "/deal/1")
    other_tab = Table.open(table.page.context.new_page(), table.page.url)
    watcher = Table.open(visit(), table.page.url)

    table.move("t1-c1")
    expect(other_tab.moves).to_have_text("1")
    other_tab.move("t2-c2")
    expect(watcher.moves).to_have_text("2")
    watcher.move("t3-c3")

    expect(table.moves).to_have_text("2")
    assert watcher.piles() == table.piles() == other_tab.piles()
    expect(watcher.tool("undo")).to_be_hidden()


def test_a_watcher_who_misses_a_move_catches_up_at_the_next(visit):
    table, page = Table.open(visit(), "/deal/1"), visit()
    line = Line(page)
    watcher = Table.open(page, table.page.url)
    table.move("t1-c1")
    expect(watcher.moves).to_have_text("1")
    witness = Table.open(visit(), table.page.url)

    line.cut()
    table.move("t2-c2")
    expect(witness.moves).to_have_text("2")
    page.wait_for_timeout(100)
    line.mend()
    table.move("t3-c3")

    expect(watcher.moves).to_have_text("3")
    assert watcher.piles() == table.piles()


def test_racers_see_each_other_but_not_each_others_cards(visit):
    first, second = (Table.open(visit(), "/play?mode=daily&difficulty=hard") for _ in range(2))
    row = second.page.locator("#standings li", has_text=first.game()["username"])
    expect(row).to_contain_text("0 home")

    row.get_by_role("link").click()

    expect(second.page.locator("#guarded")).to_be_visible()
    expect(second.page.locator(".card")).to_have_count(0)


def test_stored_values_carry_their_version(visit):
    table = Table.open(visit(), "/deal/1")
    table.move("t1-c1")
    table.page.reload()

    texts = table.page.evaluate("Object.values(localStorage)")

    assert None not in (stored(table.page, "outbox"), stored(table.page, "last-game"))
    assert {json.loads(text)["version"] for text in texts} == {1}
