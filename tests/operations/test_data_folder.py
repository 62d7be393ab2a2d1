"""The files in the data folder are private, and the database's main file is enough."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.client import Client
from tests.support.servers import embedded_server, manage, service_env, skip_first_start

SECRETS = ["arena.sqlite3", "arena.sqlite3-wal", "arena.sqlite3-shm", "secret_key"]


def modes(data):
    return {(data / name).stat().st_mode & 0o777 for name in SECRETS}


def players_in_a_copy(folder):
    copy = shutil.copy(folder / "data/arena.sqlite3", folder / "copy.sqlite3")
    with closing(sqlite3.connect(copy)) as database:
        return {name for (name,) in database.execute("SELECT username FROM accounts_user")}


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_after_a_stop_the_main_file_has_every_player(tmp_path, stop):
    with embedded_server(tmp_path) as server:
        guests = {Client(server.url).as_guest().username for _ in range(13)}
        assert server.stop(stop) == 0
    assert players_in_a_copy(tmp_path) == guests


def test_so_it_has_after_a_command_that_was_not_alone(tmp_path):
    env = service_env(tmp_path / "data")
    skip_first_start(tmp_path)
    manage(env, "migrate")
    with closing(sqlite3.connect(tmp_path / "data/arena.sqlite3")) as other:
        other.execute("SELECT 1 FROM accounts_user").fetchall()
        manage(env, "createsuperuser", "--no-input", "--username=operator")
        assert players_in_a_copy(tmp_path) == {"operator"}


def test_new_files_are_private_and_any_command_closes_old_ones(tmp_path):
    data = tmp_path / "data"
    data.mkdir(mode=0o755)
    with embedded_server(tmp_path) as server:
        assert modes(data) == {0o600}
        for name in SECRETS:
            (data / name).chmod(0o644)
        server.manage("clearsessions")
        assert modes(data) == {0o600}
