"""A backup from 0.1.0 with each wrong record that release could make.

Cheat beat Ann, who then beat Bea; Cheat's win was removed. Dee beat a player who is now deleted.
Ann won deal 1, and again from its last move. Bea imported its solution twice. The two raced in an
unlisted room. Dee left two solo deals with no move, and paused a third, long ago.
"""

from pathlib import Path

import pytest

from tests.races.racing import PASSWORD
from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.servers import embedded_server, manage, service_env

BACKUP = Path(__file__).with_name("upgrades") / "0.1.0-faults.zip"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    manage(service_env(folder / "data"), "restore", BACKUP)
    with embedded_server(folder) as server:
        yield server


@pytest.fixture
def nobody(upgraded):
    return Client(upgraded.url)


def test_ratings_follow_the_earlier_ruling(nobody):
    def rating(name):
        found = nobody.get(f"/players/{name}")["records"][0]["rating"]
        return found and (found["rating"], found["races"])

    eventually(lambda: rating("Cheat") is None)
    assert list(map(rating, ("Ann", "Bea", "Dee"))) == [(1605, 1), (1395, 1), (1605, 1)]


def test_each_earlier_player_has_an_id_that_finds_them(nobody):
    names = ["Ann", "Bea", "Dee"]
    ids = [nobody.get(f"/players/{name}")["player"] for name in names]
    assert [nobody.get(f"/players/{each}")["username"] for each in ids] == names


def test_a_deals_board_counts_each_player_once(nobody, upgraded):
    rows = nobody.get("/leaderboards/deal", deal=1)["results"]
    assert [(row["username"], row["wins"], row["origin"]) for row in rows] == [
        ("Ann", 1, "played"),
        ("Bea", 1, "submitted"),
    ]
    upgraded.manage("rebuild_leaderboards", "--check")


def test_the_unlisted_rooms_race_is_private(nobody):
    bea = Client(nobody.url, nobody.post("/auth/login", username="Bea", password=PASSWORD)["token"])
    latest = bea.get("/players/Bea/games")["results"][0]
    path = f"/games/{latest['id']}"
    race = bea.get(path)["race"]
    assert (bea.get(path)["terms"]["key"], nobody.get(path)["race"]) == ("room", None)
    assert (nobody.get(path)["guarded"], nobody.request("GET", f"/races/{race}").status_code) == (
        True,
        404,
    )


def test_untouched_solos_are_no_losses_and_the_paused_one_waits_under_guard(nobody):
    dee = Client(nobody.url, nobody.post("/auth/login", username="Dee", password=PASSWORD)["token"])
    assert dee.get("/players/Dee")["records"][1]["played"] == 0
    solo = dee.get(f"/games/{dee.get('/players/Dee/games')['results'][0]['id']}")
    assert (solo["status"], solo["paused"]) == ("playing", True)
    refusal = nobody.as_guest().request("POST", "/solves", json={"board": solo["start"]})
    assert refusal.json()["error"]["code"] == "guarded"
