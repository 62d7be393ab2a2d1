import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.support.client import Client
from tests.support.processes import ROOT
from tests.support.programs import require_program
from tests.support.servers import embedded_server, manage, postgres, service_env
from tests.support.winning import winning_steps


class Life:
    """A little history on a running server, and a check that another server has all of it."""

    def __init__(self, server):
        self.player = Client(server.url).as_guest()
        won = self.player.post("/games", mode="practice", deal=3)
        self.player.post(f"/games/{won['id']}/actions", seq=1, actions=winning_steps(won))
        self.player.game_when(won["id"], "won")
        self.replay_path = f"/games/{won['id']}/replay"
        self.timed_actions = self.player.get(self.replay_path)["actions"]
        self.daily = self.player.post("/games", mode="daily")
        self.player.post(f"/games/{self.daily['id']}/actions", seq=1, actions=["t1-c1"])
        with httpx.Client(base_url=f"{server.url}/api/v1") as browser:
            csrf = browser.get("/me").cookies["csrftoken"]
            self.visitor = browser.post("/auth/session", headers={"X-CSRFToken": csrf}).json()
            self.cookie = f"sessionid={browser.cookies['sessionid']}"

    def assert_goes_on_at(self, server):
        player = Client(server.url, self.player.token)
        assert player.get(self.replay_path)["actions"] == self.timed_actions
        assert player.get("/leaderboards/deal", deal=3)["me"]["username"] == self.player.username
        assert player.post("/games", mode="daily")["id"] == self.daily["id"]
        resumed = player.post(f"/games/{self.daily['id']}/actions", seq=2, actions=["undo"])
        assert resumed["board"] == self.daily["board"]
        me = httpx.get(f"{server.url}/api/v1/me", headers={"Cookie": self.cookie})
        assert me.json() == self.visitor
        assert Client(server.url).as_guest().post("/games", mode="practice", deal=4)["seq"] == 0


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("backup")
    with embedded_server(folder) as server:
        life = Life(server)
        server.manage("backup", folder / "arena.zip")
    return folder / "arena.zip", life


def test_a_backup_taken_while_serving_restores_elsewhere(backup, tmp_path):
    file, life = backup
    assert file.stat().st_mode & 0o077 == 0
    manage(service_env(tmp_path / "data"), "restore", file)
    with embedded_server(tmp_path) as server:
        life.assert_goes_on_at(server)
    assert "already has players" in refusal(tmp_path, "restore", file)


def test_the_move_to_postgresql_and_a_dump_of_it(backup, tmp_path):
    file, life = backup
    dump = tmp_path / "arena.dump"
    with postgres() as first:
        manage(service_env(tmp_path / "data", DATABASE_URL=first.url), "restore", file)
        subprocess.run([require_program("pg_dump"), "-Fc", "-f", dump, first.url], check=True)
    with postgres() as second:
        subprocess.run([require_program("pg_restore"), "-d", second.url, dump], check=True)
        with embedded_server(tmp_path, DATABASE_URL=second.url) as server:
            life.assert_goes_on_at(server)


def refusal(folder, *arguments):
    command = [sys.executable, "manage.py", *arguments]
    env = service_env(folder / "data")
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_what_is_not_a_backup_is_refused_with_its_cause(backup, tmp_path):
    cut_short, corrupt = tmp_path / "short.zip", tmp_path / "corrupt.zip"
    cut_short.write_bytes(Path(backup[0]).read_bytes()[:2000])
    with zipfile.ZipFile(corrupt, "w") as archive:
        archive.writestr("secret_key", "key")
        archive.writestr("arena.sqlite3", "not a database, though long enough to look like one")
    assert "There is no database" in refusal(tmp_path, "backup", tmp_path / "empty.zip")
    assert "not a readable backup" in refusal(tmp_path, "restore", cut_short)
    assert "Nothing was restored" in refusal(tmp_path, "restore", corrupt)
