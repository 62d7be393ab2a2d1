import json
import re
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.api.helpers import cookie_header
from tests.operations.recipes import run_recipe
from tests.support.client import Client
from tests.support.processes import ROOT, eventually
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
            self.cookie = cookie_header(browser)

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
        # With no setting, a server that has players backs itself up.
        (scheduled,) = eventually(lambda: list(tmp_path.glob("data/backups/arena-*.zip")))
        assert scheduled.stat().st_mode & 0o077 == 0
        server.stop()
    assert "already has players" in refusal(tmp_path, "restore", file)

    (tmp_path / "data/arena.sqlite3").write_text("Damaged.")
    assert run_recipe("mv arena.sqlite3*", tmp_path / "data") == 0
    manage(service_env(tmp_path / "data"), "restore", scheduled)
    with embedded_server(tmp_path) as server:
        life.assert_goes_on_at(server)


def test_the_move_to_postgresql_and_a_backup_of_it(backup, tmp_path):
    file, life = backup
    dump = tmp_path / "dump.zip"
    require_program("pg_dump")
    with postgres() as first:
        env = service_env(tmp_path / "first", DATABASE_URL=first.url)
        manage(env, "restore", file)
        manage(env, "backup", dump)
    assert dump.stat().st_mode & 0o077 == 0
    with zipfile.ZipFile(dump) as whole, zipfile.ZipFile(tmp_path / "short.zip", "w") as short:
        for name in whole.namelist():
            short.writestr(name, whole.read(name)[: -3000 if name == "arena.dump" else None])
    with postgres() as second:
        there = {"DATABASE_URL": second.url}
        assert "Nothing was restored" in refusal(tmp_path, "restore", short.filename, **there)
        manage(service_env(tmp_path / "data", **there), "restore", dump)
        with embedded_server(tmp_path, **there) as server:
            life.assert_goes_on_at(server)


AWKWARD_TEXT = "NULL, 'q' \"q\" %s é\r\n\\.\n\t\\N"
_KEYS_AND_INDEXES = """
    SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint ORDER BY 1
"""


def keys_and_indexes(url):
    """Without casts: given back a cast of an array, PostgreSQL writes a cast of each element."""
    with psycopg.connect(url) as database:
        found = database.execute(_KEYS_AND_INDEXES).fetchall()
    return [re.sub(r"::(text|character varying)(\[])?|[()]", "", text) for (text,) in found]


def altered(backup, folder, *statements):
    """A copy of a backup, after some SQL. Each statement comes with its parameters."""
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(folder / "altered.zip", "w") as archive:
        file = whole.extract("arena.sqlite3", folder)
        with closing(sqlite3.connect(file, isolation_level=None)) as database:
            for statement in statements:
                database.execute(*statement)
        archive.write(file, "arena.sqlite3")
        archive.writestr("secret_key", whole.read("secret_key"))
    return folder / "altered.zip"


def test_postgresql_gets_every_value_key_and_index_or_else_nothing(backup, tmp_path):
    rate = (
        "INSERT INTO races_rating (player_id, rules_key, mu, sigma, rating, races, provisional) "
        "VALUES (?, 'NULL', 0.1 + 0.2, 25 / 3.0, -1, 0, 1)"
    )
    with postgres("-c", "timezone=Asia/Tokyo", migrated=True) as database:
        dangling = altered(backup[0], tmp_path, (rate, [999]))
        for env in ({}, {"DATABASE_URL": database.url}):
            assert "Nothing was restored" in refusal(tmp_path, "restore", dangling, **env)
        schema = keys_and_indexes(database.url)

        naming = ("UPDATE accounts_user SET first_name = ?", [AWKWARD_TEXT])
        animate = "INSERT INTO reviews_animation (status, touched_at, attempts, game_id, gif) "
        animate += "SELECT 'done', started_at, 1, id, ? FROM play_game"
        gif = (animate, [bytes(range(256))])
        file, dumps = altered(backup[0], tmp_path, naming, (rate, [1]), gif), []
        for env in ({}, {"DATABASE_URL": database.url}):
            env = service_env(tmp_path / "data", **env)
            manage(env, "restore", file)
            dumps.append(sorted(json.loads(manage(env, "dumpdata")), key=_identity))
        assert keys_and_indexes(database.url) == schema
    assert dumps[0] == dumps[1]
    assert AWKWARD_TEXT in [row["fields"].get("first_name") for row in dumps[1]]


def _identity(row):
    return row["model"], row["pk"]


def attempt(folder, *arguments, **env):
    command = [sys.executable, "manage.py", *arguments]
    env = service_env(folder / "data", **env)
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def refusal(folder, *arguments, **env):
    done = attempt(folder, *arguments, **env)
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


def test_a_backup_replaces_nothing(backup, tmp_path):
    manage(service_env(tmp_path / "data"), "restore", backup[0])
    earlier, link = Path(shutil.copy(backup[0], tmp_path)), tmp_path / "link.zip"
    link.symlink_to(tmp_path / "unmounted/arena.zip")
    for target in (earlier, tmp_path / "data/arena.sqlite3"):
        before = target.read_bytes()
        assert "already exists" in refusal(tmp_path, "backup", target)
        assert target.read_bytes() == before
    assert "already exists" in refusal(tmp_path, "backup", link)

    with ThreadPoolExecutor() as threads:
        rivals = [threads.submit(attempt, tmp_path, "backup", tmp_path / "new.zip") for _ in "ab"]
    assert sorted(rival.result().returncode for rival in rivals) == [0, 1]


def test_what_unzip_takes_from_a_backup_is_private(backup):
    with zipfile.ZipFile(backup[0]) as archive:
        assert [entry.external_attr >> 16 & 0o777 for entry in archive.infolist()] == [0o600] * 2


def another_programs(_):
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("CREATE TABLE recipes (name)")
        return other.serialize()


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        pytest.param(lambda whole: b"", "key", id="empty"),
        pytest.param(lambda whole: whole[:1], "key", id="one byte"),
        pytest.param(lambda whole: whole[: len(whole) // 2], "key", id="half"),
        pytest.param(lambda whole: whole[:-1], "key", id="a byte short"),
        pytest.param(another_programs, "key", id="not ours"),
        pytest.param(lambda whole: whole, "", id="no key"),
    ],
)
def test_a_spoilt_backup_changes_nothing(backup, tmp_path, spoil, key):
    spoilt, data = tmp_path / "spoilt.zip", tmp_path / "data"
    with zipfile.ZipFile(backup[0]) as whole, zipfile.ZipFile(spoilt, "w") as archive:
        archive.writestr("arena.sqlite3", spoil(whole.read("arena.sqlite3")))
        archive.writestr("secret_key", key)
    data.mkdir()
    (data / "secret_key").write_text("mine")
    assert "Nothing was restored" in refusal(tmp_path, "restore", spoilt)
    assert {file.name: file.read_bytes() for file in data.iterdir()} == {"secret_key": b"mine"}


def assert_restores_only_once_stopped(file, folder, **env):
    with embedded_server(folder, **env) as server:
        key = (folder / "data/secret_key").read_text()
        assert "Stop the service" in refusal(folder, "restore", file, **env)
        assert (folder / "data/secret_key").read_text() == key
        assert Client(server.url).get("/leaderboards/deal", deal=3)["results"] == []
        assert httpx.get(f"{server.url}/readyz").status_code == 200
    assert "Players: 2." in server.manage("restore", file)


def test_a_running_server_is_not_restored_into(backup, tmp_path):
    assert_restores_only_once_stopped(backup[0], tmp_path)


def test_nor_is_one_on_postgresql(backup, tmp_path):
    with postgres(migrated=True) as database:
        assert_restores_only_once_stopped(backup[0], tmp_path, DATABASE_URL=database.url)
