import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table
from tests.engine.samples import STANDARD_SOLUTION, WINNING_LOG
from tests.support.client import Client


@pytest.fixture(scope="module")
def player(server):
    return Client(server.url).as_guest()


def submit(player, timed_actions, status):
    """A game of deal 1, played elsewhere at these seconds. Returns the address of its replay."""
    actions = [{"action": action, "at_ms": at * 1000} for at, action in timed_actions]
    game = player.post("/submissions", deal=1, actions=actions)
    player.game_when(game["id"], status)
    return f"/games/{game['id']}/replay"


@pytest.fixture(scope="module")
def steady(player):
    """A win with a step every two seconds."""
    return submit(player, [(2 * seq, step) for seq, step in enumerate(WINNING_LOG, 1)], "won")


@pytest.fixture
def watch(visit):
    """Opens a replay in a page whose clock moves only by `page.clock.run_for`."""

    def watch(path, **options):
        page = visit(**{"reduced_motion": "reduce"} | options)
        page.clock.install(time=0)
        page.clock.pause_at(1)
        page.goto(path)
        page.wait_for_selector(".move-list [aria-current]")
        return page

    return watch


def expect_seqs(page, *seqs):
    current = page.locator(".move-list [aria-current]")
    expect(current).to_have_count(len(seqs))
    for run, seq in enumerate(seqs):
        expect(current.nth(run)).to_have_attribute("href", f"#{'b' * run}{seq}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_it_plays_at_the_real_pace_or_a_multiple(watch, steady):
    page = watch(steady, reduced_motion="no-preference")
    page.clock.run_for(5000)
    expect_seqs(page, 2)
    page.get_by_label("Speed").select_option("8")
    page.clock.run_for(2000)
    expect_seqs(page, 10)
    page.get_by_label("Speed").select_option("0.5")
    page.clock.run_for(4500)
    expect_seqs(page, 11)
    press(page, "Pause")
    page.clock.run_for(9000)
    expect(page.locator("#replay-clock")).to_have_text("0:23 / 2:12")


def test_buttons_keys_and_the_scrubber_move_the_cards(watch, steady):
    page = watch(steady)
    board = Table(page)
    dealt = board.piles()
    press(page, "Step forward")
    assert board.piles()["c1"] == ["3D"]
    expect(page.locator(".caption")).to_have_text("3 of diamonds to cell 1")
    for key, seq in [("ArrowRight", 2), ("l", 12), ("ArrowLeft", 11), ("j", 1), ("End", 66)]:
        page.keyboard.press(key)
        expect_seqs(page, seq)
    expect(page.locator(".ending")).to_have_text("Won in 2:12.0 and 104 moves")
    page.get_by_label("Position").fill("30")
    expect_seqs(page, 30)
    expect(page.locator(".ending")).to_be_hidden()
    page.keyboard.press("Home")
    assert board.piles() == dealt

    page.keyboard.press("+")
    page.keyboard.press("Space")
    page.clock.run_for(3500)
    expect_seqs(page, 3)


def test_the_keys_work_after_a_click_as_capitals_and_on_any_layout(watch, steady):
    page = watch(steady)
    press(page, "Step forward")
    page.keyboard.press("Space")
    expect(page.locator("#replay-toggle")).to_have_accessible_name("Pause")
    page.keyboard.press("Space")
    expect_seqs(page, 1)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")  # Whoever tabs to a button means to press it.
    expect_seqs(page, 66)

    speed = page.get_by_label("Speed")
    for key, seq in [("Shift+J", 56), ("j", 46), ("Shift+L", 56)]:
        speed.press(key)
        expect_seqs(page, seq)
    for letter, seq in [("\u043e", 46), ("\u039e", 36), ("\u05d7", 26)]:  # Russian, Greek, Hebrew
        speed.dispatch_event("keydown", {"key": letter, "code": "KeyJ"})
        expect_seqs(page, seq)
    expect(speed).to_have_value("1")


def test_a_link_opens_the_move_that_was_on_show(watch, steady):
    page = watch(steady, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name=re.compile(r"^12\. ")).click()
    press(page, "Link to this move")
    expect(page.locator("#replay-shared")).to_have_text("Link copied.")
    shared = watch(page.evaluate("navigator.clipboard.readText()"))
    expect_seqs(shared, 7)
    assert Table(shared).piles() == Table(page).piles()
    expect_seqs(watch(f"{steady}#9999"), 66)


def test_a_lost_game_shows_its_undos_and_hints(watch, player):
    game = player.post("/games", mode="practice", deal=1)
    address = f"/games/{game['id']}"
    player.post(f"{address}/actions", seq=1, actions=["t6-c1", "t1-c2", "undo"])
    player.post(f"{address}/hint", seq=4)
    player.post(f"{address}/actions", seq=5, actions=["redo", "resign"])
    page = watch(f"{address}/replay#6")
    expect(page.locator(".move-list .what")).to_have_text(
        [
            "The deal",
            re.compile("3♦"),
            re.compile("6♠"),
            "Undo",
            "Hint",
            re.compile("redo"),
            "Resigned",
        ]
    )
    expect(page.locator(".move-list .number")).to_have_text(["", "1", "2", "", "", "3", ""])
    expect(page.locator(".undone .number")).to_have_text(["2"])
    expect(page.locator(".ending")).to_contain_text("Resigned after")
    expect(page.locator(".run").get_by_role("img", name="2 stars")).to_be_visible()


def test_two_runs_share_one_clock(watch, player, steady):
    quick = submit(player, list(enumerate(WINNING_LOG, 1)), "won")
    page = watch(f"{steady}?against={quick.split('/')[2]}")
    press(page, "Play")
    page.clock.run_for(10_500)
    expect_seqs(page, 5, 10)
    page.locator(".move-list").last.get_by_role("link", name=re.compile(r"^79\u2013104\. ")).click()
    expect_seqs(page, 33, 66)
    expect(page.locator(".ending:visible")).to_have_text("Won in 1:06.0 and 104 moves")
    page.clock.run_for(500)
    assert page.url.endswith("#b66")


def test_pauses_are_cut_bursts_are_spread_and_thinks_can_be_skipped(watch, player):
    timed = [(2, "t1-c1"), (3, "pause"), (500, "resume"), (503, "t2-c2"), (503, "t3-c3")]
    page = watch(submit(player, [*timed, (503, "t4-c4"), (563, "resign")], "lost"))
    times = ["", "0:02", "0:03", "0:03", "0:04", "0:05", "0:06", "1:06"]
    expect(page.locator(".move-list .when")).to_have_text(times)
    page.get_by_label("Skip long thinks").check()
    press(page, "Play")
    page.clock.run_for(8500)
    expect_seqs(page, 7)


def test_a_solution_without_times_plays_evenly(watch, player):
    game = player.post("/submissions", deal=1, solution=STANDARD_SOLUTION)
    player.game_when(game["id"], "won")
    page = watch(f"/games/{game['id']}/replay")
    expect(page.get_by_text("play at an even pace")).to_be_visible()
    press(page, "Play")
    page.clock.run_for(3000)
    expect(page.locator("#replay-clock")).to_have_text("6 / 104")


def test_a_rejected_submission_plays_up_to_its_fault(watch, player):
    page = watch(submit(player, [(1, "t1-c1"), (2, "t2-c1"), (3, "t3-c2")], "rejected") + "#3")
    expect_seqs(page, 1)
    expect(page.locator(".ending")).to_contain_text("The next move is illegal.")


def test_side_by_side_has_the_gap_splits_and_where_the_routes_part(watch, player, steady):
    # It takes a move back, uses another cell, and only then goes its own way.
    detour = ["t2-c1", "undo", "t6-c4", "t1-c1", "resign"]
    other = submit(player, list(enumerate(detour, 1)), "lost")
    page = watch(f"{steady}?against={other.split('/')[2]}")
    expect(page.locator(".parting")).to_contain_text("Routes part at move 2:")
    expect(page.locator(".move-list .fork .number")).to_have_text(["2\u20135", "3"])
    page.locator(".parting button").last.click()
    expect_seqs(page, 2, 4)

    quick = submit(player, list(enumerate(WINNING_LOG, 1)), "won")
    page = watch(f"{steady}?against={quick.split('/')[2]}")
    expect(page.get_by_text("The routes never part.")).to_be_visible()
    expect(page.locator("#replay-gap b")).to_have_text("Level")
    finishes = page.locator("#replay-splits td:last-child")
    expect(finishes).to_have_text(["2:12.0+1:06.0", "1:06.0"])
    finishes.first.get_by_role("button").click()
    expect(page.locator("#replay-gap b")).to_have_text(f"{player.username} by 1:06.0")


def test_a_replay_gives_a_picture_a_gif_and_an_embed(watch, steady, server):
    page = watch(f"{steady}#7")
    page.get_by_text("Share").click()
    picture = page.get_by_role("link", name="Picture")
    expect(picture).to_have_attribute("href", re.compile(r"/picture\.png\?seq=7$"))
    page.clock.resume()
    with page.expect_download() as download:
        page.get_by_role("link", name="Animation").dblclick()
    assert download.value.path().read_bytes().startswith(b"GIF89a")

    page.get_by_text("Share").click()
    page.get_by_role("button", name="Embed").click()
    snippet = page.get_by_label("Paste this").input_value()
    # The same server under another name is another site, and this page of it has no policy.
    page.goto(server.url.replace("127.0.0.1", "localhost") + "/healthz")
    page.set_content(snippet)
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="To the end").click()
    expect(frame.locator(".ending")).to_have_text("Won in 2:12.0 and 104 moves")
    assert page.context.cookies() == []
