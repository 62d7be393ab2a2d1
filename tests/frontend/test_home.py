import html
import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from accounts.models import User
from common import server_time
from game.engine.variants import EASY, HARD, MEDIUM
from game.learning.lessons.course import LESSONS
from game.learning.lessons.progress import finish_lesson
from game.learning.puzzles.choosing import daily_puzzle
from game.learning.tour.bookmarks import move_bookmark
from game.races.models import Race
from tests.frontend.crowd import daily, play, practice, solo, win, win_deal_one
from tests.frontend.pages import links, words
from tests.races.racing import ok


def test_a_new_server_offers_each_daily_and_makes_no_guest(client, worker, clock):
    page = client.get("/")
    for name in ("Easy", "Medium", "Hard"):
        assert links(page)[f"Play {name}"] == f"/play?mode=daily&difficulty={name.lower()}"
    assert "New deals in 12:00:00" in words(page)
    assert "sessionid" not in page.cookies
    assert "Waiting for you" not in words(page)
    assert links(page)["New to FreeCell? Take the first lesson"] == "/lessons/foundations"


def main_button(client):
    [(address, content)] = re.findall(r'(?s)huge" href="(.*?)">(.*?)</a>', client.get("/").text)
    return strip_tags(content).strip(), html.unescape(address)


def test_the_main_button_is_the_next_thing_to_play(client, guest):
    medium = "/play?mode=daily&difficulty=medium"
    assert main_button(client) == ("Play today’s deal", medium)
    # So an idle guest's page follows the shared copy, and never asks for their own.
    assert "data-own" not in client.get("/").text
    win(daily(guest, EASY), 100)
    assert main_button(client) == ("Play today’s Medium", medium)
    begun = daily(guest, MEDIUM)
    assert main_button(client) == ("Resume your game", begun.get_absolute_url())
    play(begun, ["resign"], 5)
    assert main_button(client)[0] == "Play today’s Hard"
    play(daily(guest, HARD), ["resign"], 5)
    assert main_button(client) == ("Play a new deal", "/play?mode=solo")


def test_the_daily_streak_says_whether_today_still_needs_a_win(client, guest, clock):
    win(daily(guest), 100)
    for expected in ("is 1 day, today included", "is 1 day. It needs", "to begin a daily streak"):
        assert expected in words(client.get("/"))
        clock.shift(timedelta(days=1))


def test_the_tour_and_the_lessons_go_on_from_where_they_were_left(client, guest):
    finish_lesson(guest, LESSONS["foundations"], server_time.now())
    assert "Begin with deal 1" in words(client.get("/"))
    assert f"{len(LESSONS) - 1} lessons to go" in words(client.get("/"))
    move_bookmark(guest, HARD, 4001)
    assert "Deal 4,001 is next Hard · 0 won" in words(client.get("/"))
    win_deal_one(guest, 140)
    assert "Deal 2 is next Medium · 1 won" in words(client.get("/"))


def test_challenges_tournaments_friends_and_the_puzzle_wait(client, new_player, clock):
    me, friend, shy, stranger = players = [new_player() for _ in range(4)]
    client.force_login(User.objects.get(username=me.username))
    for other in (friend, shy):
        ok(me.post(f"/players/{other.username}/follow"))
    ok(shy.post("/privacy", hide_presence=True))
    page = words(client.get("/"))
    assert re.search(r"Tournament Hourly [\w ']+ 3 deals · 1 hour left", page)
    assert "Solve today’s puzzle" in page
    assert "Playing now" not in page

    for player in players[1:]:
        player.start(deal=1)
    challenge = stranger.post("/challenges", username=me.username).json()["id"]
    friend.post("/challenges", username=shy.username)
    event = friend.post("/tournaments", name="<b>Cup", deals=2, minutes=30).json()["id"]
    ok(me.post(f"/tournaments/{event}/join"))
    puzzle = daily_puzzle(server_time.now().date())
    me.post(f"/puzzles/{puzzle.pk}/attempts", moves=puzzle.solution.split())
    page = words(client.get("/"))
    assert f"{stranger.username} challenges you" in page
    assert f"Friends {friend.username} Playing now" in page
    assert "Your tournament <b>Cup 2 deals · 30 minutes left" in page
    assert "Daily puzzle Solved" in page
    assert shy.username not in page

    ok(me.post(f"/challenges/{challenge}/decline"))
    clock.shift(timedelta(minutes=50))
    page = words(client.get("/"))
    assert [each for each in ("challenges you", "Cup", "Playing now") if each in page] == []
    assert "starts in 10 minutes" in page
    clock.shift(timedelta(minutes=9, seconds=30))
    assert "starts in under a minute" in words(client.get("/"))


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
