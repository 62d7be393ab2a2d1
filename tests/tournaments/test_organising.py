"""The programme, and what an organiser can do."""

import pytest
from icalendar import Calendar

from accounts.managing import delete_player
from game.tournaments.models import Tournament
from tests.races.racing import ok
from tests.support.players import error_of
from tests.tournaments.contests import (
    DAY,
    HOUR,
    lose_next,
    organise,
    pass_time,
    told,
    user,
)

WEEK = 7 * DAY
TOMORROW = "2027-03-10T12:00:00Z"


def listed(viewer, **query):
    return ok(viewer.get("/tournaments", **query))["results"]


def test_an_empty_server_offers_events_and_stores_only_those_that_are_joined(player, nobody, clock):
    assert [(row["id"], row["deals"]) for row in listed(nobody, phase="running")] == [
        ("w2027030800", 10),
        ("h2027030912", 3),
    ]
    for route in ("", "/standings", "/standings.csv", "/calendar.ics"):
        assert nobody.get(f"/tournaments/h2027030913{route}").status_code == 200
    assert not Tournament.objects.exists()
    for wrong in ("h2027031012", "h2027133112", "w2027030912", "h0000000000", "h9999123123"):
        assert player.post(f"/tournaments/{wrong}/join").status_code == 404

    ok(player.post("/tournaments/h2027030913/join"))
    organise(player, access="open", starts_at="2027-03-09T13:30:00Z")
    whole, paged, address = listed(player), [], "/api/v1/tournaments?limit=2"
    while address:
        page = player.http.get(address).json()
        paged, address = paged + page["results"], page["next"]
    assert paged == whole
    assert (len(whole), [row["id"] for row in whole if row["entered"]]) == (7, ["h2027030913"])

    rule_sets = set()
    for _ in range(7):
        clock.shift(HOUR)
        running = listed(nobody, phase="running")
        rule_sets |= {row["rules"]["key"] for row in running if row["kind"] == "hourly"}
    assert {"easy", "medium", "hard", "eight-off"} < rule_sets


@pytest.mark.parametrize(
    ("field", "wrong"),
    [
        ("name", {"name": " "}),
        ("deals", {"deals": 26}),
        ("minutes", {"minutes": 20_161}),
        ("minutes", {"minutes": 10_081, "weekly": True}),
        ("time_zone", {"time_zone": "../etc/passwd"}),
        ("starts_at", {"starts_at": "2027-03-09T11:00:00Z"}),
        ("starts_at", {"starts_at": "9999-12-31T23:59:59-12:00"}),
        ("starts_at", {"starts_at": "0001-01-01T00:00", "time_zone": "Asia/Tokyo"}),
        ("access", {"access": "club"}),
    ],
)
def test_bad_settings_are_refused_by_field(player, field, wrong):
    refused = player.post("/tournaments", **{"name": "A", "deals": 1, "minutes": 5} | wrong)
    assert list(refused.json()["error"]["fields"]) == [field]


def test_the_organiser_edits_and_cancels_only_before_the_start(player, rival):
    path = organise(player, starts_at=TOMORROW, hints=True)
    ok(rival.post(f"{path}/join"))
    assert error_of(rival.post(f"{path}/settings", deals=9)) == (403, "not_the_organiser")
    edited = ok(player.post(f"{path}/settings", deals=9, starts_at="2027-03-11T12:00:00Z"))
    assert (edited["deals"], edited["hints"], edited["rules"]["key"]) == (9, True, "easy")
    assert edited["ends_at"] == "2027-03-11T13:00:00+00:00"
    cancelled = ok(player.post(f"{path}/cancel"))
    assert (cancelled["called_off"], cancelled["phase"]) == ("cancelled", "finished")
    assert told(rival) == ["tournament_moved", "tournament_cancelled"]
    assert error_of(rival.post(f"{path}/next")) == (409, "tournament_over")
    assert b"STATUS:CANCELLED" in rival.get(f"{path}/calendar.ics").content
    assert listed(rival, mine=True) == []

    running = organise(player)
    for verb in ("settings", "cancel"):
        assert error_of(player.post(f"{running}/{verb}")) == (409, "already_started")


@pytest.mark.parametrize(
    ("local", "expected"),
    [
        ("2027-03-10T19:00", ["03-11T00:00", "03-17T23:00", "03-24T23:00"]),
        # On 14 March the clocks go from 02:00 to 03:00.
        ("2027-03-14T02:30", ["03-14T07:30", "03-21T06:30", "03-28T06:30"]),
    ],
)
def test_a_weekly_event_keeps_its_local_time_when_the_clocks_change(player, clock, local, expected):
    path = organise(player, starts_at=local, time_zone="America/New_York", weekly=True)
    for utc in expected:
        starts_at = ok(player.get(path))["starts_at"]
        assert starts_at == f"2027-{utc}:00+00:00"
        clock.move_to(starts_at)
        pass_time(player, HOUR / 2), pass_time(player, HOUR)
        path = f"/tournaments/{ok(player.get(path))['sequel']}"
    assert Tournament.objects.count() == 4


def test_a_series_skips_an_outage_and_stops_when_nobody_plays(player):
    organise(player, weekly=True)
    pass_time(player, 3 * WEEK + DAY)
    assert [row["starts_at"][:10] for row in listed(player, mine=True)] == ["2027-04-06"]
    for _ in range(8):
        pass_time(player, WEEK)
    assert (Tournament.objects.count(), listed(player, mine=True)) == (5, [])


def test_only_unplayed_tournaments_are_purged_and_one_outlasts_its_organiser(player, rival, worker):
    played, coming = organise(player), organise(player, starts_at=TOMORROW)
    lose_next(rival, played)
    delete_player(user(player))
    assert [ok(rival.get(path))["called_off"] for path in (played, coming)] == [None, "cancelled"]
    pass_time(rival, 31 * DAY)
    worker.call("analysis.purge_tournaments")
    assert [rival.get(path).status_code for path in (played, coming)] == [200, 404]


def test_the_limits_and_a_repeated_request(player, settings, monkeypatch):
    body = {"name": "A", "deals": 1, "minutes": 5}
    twice = [player.post("/tournaments", {"Idempotency-Key": "k"}, **body) for _ in range(2)]
    assert [(each.status_code, each.json()["id"]) for each in twice] == [
        (status, Tournament.objects.get().pk) for status in (201, 200)
    ]
    monkeypatch.setattr("game.tournaments.organising.MOST_UNFINISHED", 1)
    assert error_of(player.post("/tournaments", **body)) == (409, "too_many_tournaments")
    settings.LIMITS_ON, settings.LIMIT_RATES = True, {"TOURNAMENTS": "0/h", "CHALLENGES": "0/h"}
    for route in ("/tournaments", "/challenges"):
        assert error_of(player.post(route, **body)) == (429, "rate_limited")


def test_the_calendar_file_has_the_window_and_the_name_as_text(player):
    name = "Tea, cakes; and \\n END:VEVENT"
    path = organise(player, name=name, starts_at="2027-03-10T19:00", time_zone="Asia/Tokyo")
    [event] = Calendar.from_ical(player.get(f"{path}/calendar.ics").content).events
    assert (event["summary"], event["url"]) == (name, f"http://testserver{path}")
    assert (event.start.isoformat(), event.duration) == ("2027-03-10T10:00:00+00:00", HOUR)
