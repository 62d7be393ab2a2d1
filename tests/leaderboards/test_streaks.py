from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest


def streak_of(records, name):
    return records.get(f"/players/{name}").json()["streak"]


def test_any_difficulty_extends_a_streak_once_a_day(records):
    for days_ago, rules in ((2, "easy"), (1, "hard"), (1, "medium"), (0, "easy")):
        records.win("ann", days_ago=days_ago, rules=rules)
    assert streak_of(records, "ann") == {"current": 3, "best": 3}


def test_only_a_daily_that_is_shown_counts(records):
    records.win("ann", mode="solo")
    records.win("ann", flag_reason="Too fast.")
    assert streak_of(records, "ann") == {"current": 0, "best": 0}


@pytest.mark.parametrize("order", list(permutations((0, 1, 3))))
def test_the_order_of_recording_does_not_matter(records, order):
    for days_ago in (5, 4, *order):
        records.win("ann", days_ago=days_ago)
    assert streak_of(records, "ann") == {"current": 2, "best": 3}


def test_a_streak_lapses_once_a_whole_day_is_missed(records, clock):
    for days_ago in (3, 2, 1):
        records.win("lapsing", days_ago=days_ago)
    records.win("fresh")
    assert records.names("streaks") == ["lapsing", "fresh"]
    clock.shift(timedelta(days=1))
    assert records.names("streaks") == ["fresh"]
    assert records.board("streaks", order="best")["results"][0] == {
        "rank": 1,
        "player": records.player("lapsing").public_id,
        "username": "lapsing",
        "current": 0,
        "best": 3,
    }


def test_a_game_begun_before_midnight_counts_for_that_day(player, clock):
    clock.move_to(datetime(2027, 3, 8, 12, tzinfo=UTC))
    player.win(player.start("daily"))
    clock.move_to(datetime(2027, 3, 9, 23, 59, tzinfo=UTC))
    won = player.win(player.start("daily"), seconds=240)

    assert won["day"] == "2027-03-09"
    assert player.get("/leaderboards/daily", date="2027-03-09").json()["me"]["game"] == won["id"]
    assert player.get("/leaderboards/daily").json()["me"] is None
    assert player.get("/leaderboards/global", period="day").json()["me"] is None
    assert player.get("/leaderboards/streaks").json()["me"]["current"] == 2
