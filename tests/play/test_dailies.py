from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from game.races.dailies.schedule import utc_day
from game.races.models import Race


def test_everyone_gets_one_attempt_at_the_same_deal(player, rival):
    first, again = (player.post("/games", mode="daily", difficulty="hard") for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json()["id"] == again.json()["id"]
    assert rival.start("daily", variant="threecell")["board"] == first.json()["board"]
    assert rival.start("daily")["board"]["columns"] != first.json()["board"]["columns"]

    player.act(first.json(), "resign")
    assert player.start("daily", difficulty="hard")["status"] == "lost"


def test_todays_dailies_are_listed_without_their_deals(player):
    game = player.start("daily")
    today = player.get("/daily").json()
    assert [daily["difficulty"] for daily in today["dailies"]] == ["easy", "medium", "hard"]
    medium = today["dailies"][1]
    assert (medium["race"], medium["game"]["id"], medium["playing"]) == (
        game["race"],
        game["id"],
        1,
    )
    assert not {"deal", "board"} & medium.keys()


def test_dailies_are_made_a_day_ahead_and_proven(worker, clock):
    worker.call("analysis.prepare_dailies")
    worker.call("analysis.prepare_dailies")
    made = [(race.starts_at.day, race.deal.verdict) for race in Race.objects.order_by("starts_at")]
    assert made == [(9, "winnable")] * 3 + [(10, "winnable")] * 3


def test_the_day_turns_at_midnight_utc_in_every_zone(player, clock):
    assert utc_day(datetime(2027, 3, 8, 19, tzinfo=ZoneInfo("America/New_York"))).day == 9
    clock.move_to(datetime(2027, 3, 8, 23, 59, 59, tzinfo=UTC))
    yesterdays = player.start("daily")
    assert datetime.fromisoformat(player.get("/daily").json()["next_at"]) == datetime(
        2027, 3, 9, tzinfo=UTC
    )
    clock.shift(timedelta(seconds=1))
    todays = player.start("daily")
    assert (yesterdays["day"], todays["day"]) == ("2027-03-08", "2027-03-09")
    assert todays["board"] != yesterdays["board"]


def test_an_attempt_stays_open_until_an_hour_after_its_day(player, clock):
    game = player.start("daily")
    clock.move_to(datetime(2027, 3, 10, 0, 59, tzinfo=UTC))
    assert player.act(game, "t1-c1").json()["remaining_ms"] == 60_000
    clock.shift(timedelta(minutes=1))
    assert player.game(game)["status"] == "lost"
