import re
from datetime import timedelta

import pytest

from accounts.managing import set_banned
from tests.frontend.crowd import daily, win
from tests.frontend.pages import follow, links, words
from tests.leaderboards.records import Records
from tests.races.racing import open_room, race_in


@pytest.fixture
def records(worker, clock):
    return Records()


def shows(page):
    """Each once, in the order in which they play."""
    return list(dict.fromkeys(re.findall(r'data-show="\w+" data-id="(\w+)"', page.text)))


def test_a_new_server_has_nothing_to_watch(client, records):
    page = client.get("/watch")
    assert (shows(page), 'data-showing="nothing"' in page.text) == ([], True)
    assert "Nobody holds this record yet" in words(client.get("/records"))


def test_the_weeks_fastest_wins_take_turns_among_players_and_rules(client, records):
    def solo(name, seconds, **more):
        return records.win(name, time_ms=seconds * 1000, mode="solo", **more).pk

    old = solo("Old", 20, days_ago=30)
    assert [win.pk for win in client.get("/watch").context["games"]] == [old]
    best, _, second = solo("Ann", 50), solo("Ann", 55), solo("Bob", 60)
    hard, double = solo("Cy", 99, rules="hard"), solo("Cy", 300, rules="double")
    solo("Flagged", 11, flag_reason="Too fast.")
    solo("Banned", 12)
    set_banned(records.player("Banned"), True)
    page = client.get("/watch")
    assert shows(page) == [best, hard, double, second, old]
    assert "Banned" not in page.text


def test_a_daily_is_not_offered_until_it_closes_even_to_its_winner(client, guest, clock):
    game = win(daily(guest), 100.27)
    for path in ("/watch", "/records?difficulty=easy"):
        page = client.get(path)
        assert game.pk not in page.text
        assert str(game.deal.number) not in page.text
        assert "1:40.2" in words(page)
        assert "Opens at 01:00 UTC on 10 March" in words(page)
    clock.shift(timedelta(hours=13))
    assert shows(client.get("/watch")) == [game.pk, game.race_id]


def test_live_races_come_first_and_an_unlisted_rooms_never(client, records, new_player):
    earlier = records.win("Ann", mode="solo", time_ms=500_000)
    hosts = new_player(), new_player()
    (listed,), (unlisted,) = (
        race_in(open_room(host, listed=is_listed, open_boards=True), host)
        for host, is_listed in zip(hosts, (True, False), strict=True)
    )
    assert shows(client.get("/watch")) == [listed["race"], earlier.pk]
    hosts[1].win(unlisted)
    hosts[1].get(f"/races/{unlisted['race']}")
    for page in (client.get("/watch"), client.get("/records")):
        assert "Unlisted room" in words(page)
        assert unlisted["id"] not in page.text
        assert unlisted["race"] not in page.text


def test_a_new_record_leads_to_its_history(client, records):
    first = records.win("Ann", mode="solo", rules="hard", time_ms=93_250)
    records.win("Bob", mode="solo", rules="hard", time_ms=90_000)
    page = client.get("/watch")
    assert "Hard · Fastest win 1:30.0 by Bob 9 Mar 2027 · 3.2 s better than Ann" in words(page)
    history = follow(client, page, "History")
    assert re.search(r"Hard records.*1:30\.0 Bob Stands.*by 3\.2 s.*1:33\.2 Ann", words(history))
    assert links(history)["Watch"] == f"/games/{first.pk}/replay"
    assert client.get("/records?variant=klondike").status_code == 400
