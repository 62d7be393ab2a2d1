from datetime import timedelta

import pytest

from tests.races.racing import open_room, race_in


@pytest.mark.parametrize(
    "typed",
    ["{}", " {} ", "https://arena.example/rooms/{}/", "arena.example/rooms/{}?utm_source=a/b#top"],
)
def test_a_code_is_found_however_it_is_typed(player, client, typed):
    room = open_room(player)
    answer = client.get("/races", {"code": typed.format(room.removeprefix("/rooms/").lower())})
    assert answer.url == room


@pytest.mark.parametrize("typed", ["NOSUCH", "<b>x</b>"])
def test_an_unknown_code_says_so(worker, client, typed):
    page = client.get("/races", {"code": typed}).text
    assert "No room has that code" in page
    assert "<b>x</b>" not in page


def test_a_spectator_is_not_told_the_rooms_code(player, client):
    room = open_room(player, listed=True)
    [game] = race_in(room, player)
    for path in ("/races", f"/races/{game['race']}"):
        page = client.get(path).text
        assert player.username in page
        assert room.removeprefix("/rooms/") not in page


def test_the_archive_reaches_back_to_the_first_daily(player, client, clock):
    won = player.win(player.start("daily", difficulty="easy"))
    assert str(won["deal"]) not in client.get("/daily").text
    clock.shift(timedelta(days=30))
    assert "?month=2027-03" in client.get("/daily").text
    march = client.get("/daily", {"month": "2027-03"}).text
    assert 'href="/daily/2027-03-09"' in march
    assert "?month=2027-02" not in march
    assert f"/deal/{won['deal']}?difficulty=easy" in client.get("/daily/2027-03-09").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/daily/2027-03-10", 404),
        ("/daily/2027-02-30", 400),
        ("/daily?month=0001-01", 200),
        ("/daily?month=9999-12", 200),
        ("/races/quick?difficulty=brutal", 400),
        ("/races/nosuchrace", 404),
        ("/rooms/NOSUCH", 404),
        ("/beat/nosuchgame", 404),
    ],
)
def test_a_bad_address_gets_a_page(worker, clock, client, path, status):
    assert client.get(path).status_code == status
