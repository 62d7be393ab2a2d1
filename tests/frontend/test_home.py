from datetime import timedelta

import pytest

from game.engine.variants import EASY, HARD, MEDIUM
from game.races.models import Race
from tests.frontend.crowd import daily, play, practice, solo, win
from tests.frontend.pages import links, words


def test_a_new_server_offers_each_daily_and_makes_no_guest(client, worker, clock):
    page = client.get("/")
    for name in ("Easy", "Medium", "Hard"):
        assert links(page)[f"Play {name}"] == f"/play?mode=daily&difficulty={name.lower()}"
    assert "New deals in 12:00:00" in words(page)
    assert "sessionid" not in page.cookies


def test_a_daily_is_resumed_or_shows_its_result(client, guest, new_guest):
    leader = new_guest()
    win(daily(leader, EASY), 100)
    won, begun = win(daily(guest, EASY), 125), daily(guest, MEDIUM)
    lost = play(daily(guest, HARD), ["resign"], 5)
    page = client.get("/")
    assert links(page)["2nd, in 2:05"] == won.get_absolute_url()
    assert links(page)["Resume Medium"] == begun.get_absolute_url()
    assert links(page)["See your result"] == lost.get_absolute_url()
    assert "2 started · 2 won" in words(page)
    assert words(page).index(leader.username) < words(page).index(guest.username)


def test_no_daily_deal_is_given_away(client, guest, new_guest):
    win(daily(new_guest()), 100)
    daily(guest)
    pages = client.get("/").text + client.get("/leaderboards?difficulty=easy").text
    numbers = list(Race.objects.values_list("deal__number", flat=True))
    assert len(numbers) == 3
    assert [number for number in numbers if str(number) in pages] == []


def test_open_games_are_listed_until_they_close(client, guest, clock):
    ranked, untouched = solo(guest), practice(guest, 2)
    begun = play(practice(guest), ["t1-c1"], 1)

    def listed():
        addresses = client.get("/").text
        return [game for game in (ranked, untouched, begun) if game.pk in addresses]

    assert listed() == [ranked, begun]
    clock.shift(timedelta(hours=25))
    assert listed() == [ranked, begun]
    play(ranked, ["resign"], 1)
    assert listed() == [begun]


@pytest.mark.parametrize("typed", ["11982", "#11,982", " 11 982 ", "011982"])
def test_a_deal_opens_however_its_number_is_typed(client, typed):
    response = client.get("/deal", {"deal": typed, "variant": "eight-off"})
    assert response.url == "/deal/11982?variant=eight-off"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("", "whole number"), ("1.5", "whole number"), ("0", "8,589,934,591"), ("9" * 5000, "large")],
    ids=["empty", "fraction", "zero", "endless"],
)
def test_a_bad_deal_number_is_explained(client, typed, cause):
    response = client.get("/deal", {"deal": typed})
    assert response.status_code == 400
    assert cause in words(response)
