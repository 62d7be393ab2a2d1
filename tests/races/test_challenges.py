"""The page of a run to beat says what its button then does."""

from datetime import timedelta

import pytest

from accounts.models import User
from tests.frontend.pages import links, words
from tests.races.racing import ok, open_room, race_in
from tests.support.players import error_of

PAST_MIDNIGHT = timedelta(hours=12, minutes=10)


@pytest.fixture
def page(player, client):
    """A page as `player` sees it."""
    client.force_login(User.objects.get(username=player.username))
    return client.get


@pytest.fixture
def run(rival):
    return rival.win(rival.start("daily", difficulty="easy"))


def accept(player, run):
    return player.post("/ghost-races", game=run["id"])


def assert_refused(page, player, run):
    shown = page(f"/beat/{run['id']}")
    assert 'id="accept"' not in shown.text
    assert error_of(accept(player, run)) == (403, "guarded")
    assert accept(player, run).json()["error"]["message"] in words(shown)


def test_after_losing_that_daily(page, player, run):
    player.act(player.start("daily", difficulty="easy"), "resign")
    assert_refused(page, player, run)


def test_in_the_hour_after_midnight(page, player, run, clock):
    clock.shift(PAST_MIDNIGHT)
    assert_refused(page, player, run)


def test_while_that_race_runs(page, player, rival, new_player):
    slower = new_player()
    games = race_in(open_room(rival, slower, listed=True), rival, slower)
    assert_refused(page, player, rival.win(games[0], seconds=30))


@pytest.mark.parametrize("later", [timedelta(), PAST_MIDNIGHT])
def test_an_open_attempt_is_resumed_and_the_page_says_so(page, player, run, clock, later):
    assert "The clock starts at once" in words(page(f"/beat/{run['id']}"))
    attempt = player.start("daily", difficulty="easy")
    clock.shift(later)
    assert "You have already begun this deal" in words(page(f"/beat/{run['id']}"))
    assert ok(accept(player, run))["id"] == attempt["id"]


def test_accepting_twice_makes_one_game(page, player, rival):
    run = rival.win(rival.start("solo"))
    first, second = accept(player, run), accept(player, run)
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json()["id"] == second.json()["id"]
    assert "Back to your game" in words(page(f"/beat/{run['id']}"))


def test_its_owner_is_offered_the_link(page, player):
    shown = words(page(f"/beat/{player.win(player.start('solo'))['id']}"))
    assert "Copy the link" in shown
    assert "Can you beat" not in shown


def test_yesterdays_daily_says_why_it_is_closed_and_starts_nothing(page, run, clock):
    clock.shift(PAST_MIDNIGHT)
    assert "It opens for practice at 01:00 UTC on 10 March" in words(page("/daily/2027-03-09"))
    assert links(page(f"/games/{run['id']}/replay"))["Go to this daily"] == "/daily/2027-03-09"


def test_the_daily_page_leads_back_to_yesterdays_open_game(page, player, clock):
    attempt = player.start("daily")
    clock.shift(PAST_MIDNIGHT)
    assert links(page("/daily"))["Back to that game"] == f"/games/{attempt['id']}"


def test_a_solo_counts_on_the_day_that_it_is_won(player, clock):
    solo = player.start("solo")
    clock.shift(PAST_MIDNIGHT)
    player.win(solo)
    assert ok(player.get("/leaderboards/global", period="day"))["me"]["rank"] == 1
