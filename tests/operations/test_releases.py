"""What any release stored opens whole in this one. Never change a file in `releases`."""

import json

import pytest

from tests.operations.record_release import CREDENTIALS, RELEASES
from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.servers import embedded_server, manage, service_env


def assert_contains(now, then):
    """A later release may add fields, and find a par or a grade where there was none."""
    if isinstance(then, dict):
        for key, value in then.items():
            if value is not None or key not in ("par", "grade"):
                assert_contains(now[key], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_contains(*pair)
    else:
        assert now == then


def assert_past_boards_are_filled_in(player):
    won = player.get("/games", mode="daily", status="won")["results"][0]
    rules, day = won["rules"]["key"], won["day"]

    def is_on(board, **when):
        rows = player.get(f"/leaderboards/{board}", difficulty=rules, **when)["results"]
        return won["player"] in [row["player"] for row in rows]

    assert is_on("global", period="week", date=day)
    eventually(lambda: is_on("season", month=day[:7]))


@pytest.mark.parametrize("backup", sorted(RELEASES.glob("*.zip")), ids=lambda path: path.stem)
def test_a_releases_database_migrates_and_plays_on(backup, tmp_path):
    facts = json.loads(backup.with_suffix(".json").read_text())
    manage(service_env(tmp_path / "data"), "restore", backup)
    with embedded_server(tmp_path) as server:
        player = Client(server.url, Client(server.url).post("/auth/login", **CREDENTIALS)["token"])
        for path, answer in facts["answers"].items():
            assert_contains(player.request("GET", path).json(), answer)
        resumed = player.post(f"/games/{facts['open_game']}/actions", seq=7, actions=["undo"])
        assert (resumed["board"], resumed["hints_left"]) == (resumed["start"], 2)
        assert_past_boards_are_filled_in(player)
        server.manage("rebuild_leaderboards", "--check")
