from datetime import timedelta

from tests.races.racing import ok
from tests.support.players import error_of


def easy(viewer, **query):
    return ok(viewer.get("/daily/results", **query))["dailies"][0]


def win_daily(player, seconds, undos=0):
    return player.win(player.start("daily", difficulty="easy"), seconds, undos)


def test_the_spread_holds_your_place_and_a_result_that_spoils_nothing(player, new_player, nobody):
    for seconds in (65, 200, 310, 2):
        win_daily(new_player(), seconds)
    won = win_daily(player, 151, undos=1)

    daily = easy(player)
    assert daily["spread"] == {
        "wins": 4,
        "median_ms": 151_000,
        "bar_ms": 30_000,
        "counts": [0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0],
    }
    assert (daily["me"]["place"], daily["me"]["bar"], daily["deal"]) == (4, 5, won["deal"])
    assert daily["me"]["faster_than_percent"] == 50
    assert daily["me"]["share_text"] == (
        "FreeCell Arena daily · 2027-03-09 · Easy\n"
        f"★★☆ 2:31 · {won['moves']} moves\n"
        "4th of 4 winners\n"
        f"http://testserver/beat/{won['id']}"
    )
    assert (easy(nobody)["deal"], easy(nobody)["me"]) == (None, None)


def test_a_flagged_win_has_no_place(player):
    win_daily(player, 2)
    daily = easy(player)
    assert (daily["spread"]["wins"], daily["me"]["place"]) == (0, None)


def test_the_archive_has_closed_dailies_and_nothing_of_tomorrow(player, nobody, worker, clock):
    won = win_daily(player, 100)
    worker.call("analysis.prepare_dailies")
    assert error_of(nobody.get("/daily/results", date="2027-03-10")) == (404, "not_found")
    assert error_of(nobody.get("/daily/results", date="2027-03-08")) == (404, "not_found")
    [day] = ok(player.get("/daily/calendar"))["days"]
    assert day["date"] == "2027-03-09"
    assert [daily["stars"] for daily in day["dailies"]] == [3, None, None]

    clock.shift(timedelta(hours=12, minutes=30))
    assert easy(nobody, date="2027-03-09")["deal"] is None
    clock.shift(timedelta(minutes=30))
    assert easy(nobody, date="2027-03-09")["deal"] == won["deal"]
    assert len(ok(nobody.get("/daily/calendar", month="2027-03"))["days"]) == 2
    assert ok(nobody.get("/daily/calendar", month="9999-12"))["days"] == []
