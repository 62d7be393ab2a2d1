import re
from datetime import timedelta

import pytest

from frontend.templatetags.figures import percent
from game.engine.variants import EASY, MEDIUM, RULE_SETS
from tests.frontend.crowd import daily, solo, win, win_deal_one
from tests.frontend.pages import follow, links, words

EASY_DAILY = "/leaderboards?board=daily&difficulty=easy"


def ranking(page):
    """The rows that are shown: the page's, and then the viewer's own if it is not among them."""
    shown = re.sub(r"<tbody[^>]* hidden>.*?</tbody>", "", page.text, flags=re.DOTALL)
    rows = re.findall(r'<tr data-name="(.*?)">.*?data-rank="(\d+)"', shown, re.DOTALL)
    return [(int(rank), name) for name, rank in rows]


def test_filters_are_links_that_keep_each_other(client, new_guest):
    slow, quick, assisted = (new_guest() for _ in range(3))
    win(daily(slow), 200.009)
    win(daily(quick), 100)
    win(daily(assisted), 50, undos=1)

    page = client.get(EASY_DAILY)
    assert ranking(page) == [(1, quick.username), (2, slow.username), (3, assisted.username)]
    assert "3:20.009" in words(page)
    page = follow(client, page, "Time")
    assert ranking(page) == [(1, assisted.username), (2, quick.username), (3, slow.username)]
    page = follow(client, page, "3 ★")
    assert ranking(page) == [(1, quick.username), (2, slow.username)]
    assert links(page)["Hard"] == "/leaderboards?board=daily&difficulty=hard&order=time&stars=3"
    assert len(ranking(follow(client, page, "Any"))) == 3


def test_your_own_row_is_on_every_page(client, guest, new_guest):
    names = [win(daily(new_guest()), 100 + n).player.username for n in range(4)]
    own = win(daily(guest), 102.5)
    first = client.get(f"{EASY_DAILY}&limit=2")
    second = follow(client, first, "Next")
    third = follow(client, second, "Next")
    assert ranking(first) == [(1, names[0]), (2, names[1]), (4, guest.username)]
    assert ranking(second) == [(3, names[2]), (4, guest.username)]
    assert ranking(third) == [(4, guest.username), (5, names[3])]
    assert ranking(follow(client, third, "Previous")) == ranking(second)
    assert "3–4 of 5 players" in words(second)  # noqa: RUF001
    assert "cursor" not in links(third)["Time"]
    assert f'data-game="{own.pk}"' in first.text


def test_a_closed_daily_keeps_its_board_and_opens_for_practice(client, new_guest, clock):
    game = win(daily(new_guest()), 100)
    clock.shift(timedelta(days=1))
    today = client.get(EASY_DAILY)
    assert ranking(today) == []
    yesterday = follow(client, today, "The day before")
    assert ranking(yesterday) == [(1, game.player.username)]
    number = game.deal.number
    assert links(yesterday)[f"Practise deal {number}"] == f"/deal/{number}?difficulty=easy"
    assert "The day before" not in links(yesterday)


def test_a_variant_has_a_global_board_and_no_daily(client, new_guest):
    game = win(solo(new_guest(), RULE_SETS["eight-off"]), 100)
    page = client.get("/leaderboards?board=global&variant=eight-off")
    assert ranking(page) == [(1, game.player.username)]
    assert ranking(follow(client, page, "Race")) == []
    assert client.get("/leaderboards?board=daily&difficulty=medium").status_code == 200
    assert game.player.username in words(client.get("/variants/eight-off"))


def test_a_deals_board_respects_the_guard(client, guest, new_guest):
    game = win(daily(new_guest(), EASY), 100)
    address = f"/leaderboards?board=deal&difficulty=easy&deal={game.deal.number}"
    refused = client.get(address)
    assert refused.status_code == 403
    assert game.player.username not in refused.text
    win(daily(guest, EASY), 200)
    assert len(ranking(client.get(address))) == 2


def test_practice_counts_on_a_deals_board(client, new_guest):
    game = win_deal_one(new_guest(), 100)
    page = client.get("/leaderboards", {"board": "deal", "deal": "#1"})
    assert links(page)[f"Watch {game.player.username}"] == f"/games/{game.pk}/replay"


def test_a_past_week_names_its_champion_and_so_does_the_next(client, new_guest, clock):
    name = win(daily(new_guest()), 100).player.username
    clock.shift(timedelta(days=7))
    this_week = client.get("/leaderboards?board=global&difficulty=easy&period=week")
    assert ranking(this_week) == []
    assert f"Past champions Week of 8 March 2027 {name}" in words(this_week)
    last_week = follow(client, this_week, "The week before")
    assert f"{name} won this week" in words(last_week)
    assert "date" not in links(last_week)["All time"]
    assert name in client.get(links(last_week)["Download as CSV"]).getvalue().decode()
    profile = client.get(f"/players/{name}")
    assert ranking(follow(client, profile, "Easy daily")) == [(1, name)]


def test_a_page_jumps_to_me_or_to_a_name(client, guest, new_guest):
    names = [win(daily(new_guest()), 100 + n).player.username for n in range(3)]
    win(daily(guest), 200)
    page = client.get(f"{EASY_DAILY}&limit=1&around={names[1].lower()}")
    assert ranking(page) == [(2, names[1]), (4, guest.username)]
    assert f"around={guest.username}" in links(page)["Jump to me"]
    missing = client.get(f"{EASY_DAILY}&around={new_guest().username}")
    assert "is not on this board" in words(missing)
    assert len(ranking(missing)) == 4


def test_deals_that_people_play_are_suggested_but_no_guarded_one(client, new_guest, clock):
    win_deal_one(new_guest(), 100)
    number = win(daily(new_guest(), MEDIUM), 100).deal.number
    assert "Deal 1 1 winner" in words(client.get("/leaderboards?board=deal"))
    assert str(number) not in client.get("/leaderboards?board=deal").text
    clock.shift(timedelta(days=2))
    assert f"Deal {number} 1 winner" in words(client.get("/leaderboards?board=deal"))


@pytest.mark.parametrize(
    ("won", "played", "shown"), [(199, 200, 99), (1, 300, 1), (2, 3, 67), (4, 4, 100), (0, 4, 0)]
)
def test_a_win_rate_never_rounds_to_all_or_none(won, played, shown):
    assert percent(won / played) == shown


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("board=weekly", 400, "Choose a board"),
        ("difficulty=brutal", 400, "no difficulty 'brutal'"),
        ("board=daily&variant=eight-off", 400, "Eight Off has no daily"),
        ("board=daily&stars=4", 400, "Stars:"),
        ("order=luck", 400, "Order:"),
        ("board=global&period=year", 400, "Period:"),
        ("date=2027-02-30", 400, "Date:"),
        ("cursor=%00", 400, "Cursor:"),
        ("cursor=forged", 400, "cursor"),
        ("board=deal&deal=0", 400, "8,589,934,591"),
        ("board=deal&deal=first", 400, "whole number"),
        ("", 200, "Medium average of 5"),
        ("period=all&date=2027-03-01", 400, "It needs a period"),
        ("period=week&date=0001-01-01", 200, "Nobody set an average"),
        ("board=season&month=9999-12", 200, "still to come"),
        ("board=deal", 200, "Enter a number"),
        ("board=daily&date=0001-01-01", 200, "No daily was held"),
        ("board=daily&date=9999-12-31", 200, "still to come"),
        ("board=daily&stars=&date=&difficulty=&utm_source=x", 200, "Medium daily"),
    ],
)
def test_any_query_gets_a_clear_page(client, guest, query, status, cause):
    daily(guest)
    response = client.get(f"/leaderboards?{query}")
    assert response.status_code == status
    assert cause in words(response)


@pytest.mark.parametrize(
    "query", ["variant={}", "order={}", "board=deal&deal={}", "around={}", "other={}"]
)
def test_what_a_visitor_typed_stays_text(client, guest, query):
    assert "<img id=x>" not in client.get("/leaderboards?" + query.format('"><img id=x>')).text
