"""What a visitor sees of a full server, and of boards that are shared with everyone."""

import pytest
from playwright.sync_api import expect

from tests.support.crowding import jammed
from tests.support.servers import embedded_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with embedded_server(tmp_path_factory.mktemp("full"), FREECELL_HTTP_THREADS="4") as server:
        yield server


def test_a_page_and_a_new_deal_wait_in_line_say_so_and_go_on_by_themselves(visit, server):
    player, newcomer = visit("/play?mode=practice"), visit()
    player.wait_for_url("/games/*")
    first_game = player.url
    with jammed(server):
        player.get_by_role("button", name="New deal").last.click()
        assert newcomer.goto("/play?mode=daily").status == 503
        expect(newcomer.get_by_role("heading", name="You are in line")).to_be_visible()
        expect(player.get_by_role("alert").filter(has_text="you are in line")).to_be_visible()
    expect(player).not_to_have_url(first_game)
    expect(player.get_by_text("you are in line")).to_have_count(0)
    newcomer.wait_for_url("/games/*")
    visit.expect_errors("503")


def test_a_board_that_others_change_keeps_the_viewers_row_marked_and_in_sight(visit, server):
    page = visit("/play?mode=practice&deal=1")
    page.wait_for_url("/games/*")
    name = page.locator("#account-name").text_content()

    def win(player, seconds):
        imports = "from tests.frontend.crowd import *; from accounts.services import create_guest"
        return server.shell(f"{imports}; print(win(daily({player}), {seconds}).pk)")

    own_game = win(f"User.objects.get(username={name!r})", 200)
    page.clock.install()
    page.goto("/leaderboards?board=daily&difficulty=easy&limit=2")
    rows, own = page.locator("tbody tr:visible"), page.locator("tr.me:visible")
    for seconds, ranks in ((150, ["1", "2"]), (100, ["1", "2", "3"])):
        win("create_guest()", seconds)
        page.clock.run_for(31_000)
        expect(rows.locator(".rank")).to_have_text(ranks)
        expect(own).to_contain_text(name)
        expect(own.locator(".rank")).to_have_text(ranks[-1])
        compare = rows.first.get_by_role("link", name="Compare")
        assert compare.get_attribute("href").endswith(f"?against={own_game}")
    expect(own.get_by_role("link", name="Compare")).to_have_count(0)
