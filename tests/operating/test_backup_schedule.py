"""Which backups are made and kept. `tests/operations/test_backups.py` restores them."""

import shutil
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.core.management import CommandError
from django.db import connections
from filelock import FileLock

from accounts.models import User
from accounts.services import create_guest
from common import server_time
from config import backups
from config.backup_schedule import back_up_if_due, worth_keeping
from config.database import snapshot_sqlite
from config.dumps import try_dumping
from operations.backup_log import backup_state
from operations.models import Backup


@pytest.fixture
def folder(transactional_db, clock, settings, tmp_path):
    settings.BACKUP_DIR, settings.BACKUP_EVERY = tmp_path / "backups", timedelta(days=1)
    settings.BACKUPS_KEPT, settings.BACKUP_WEEKS = 2, 0
    return settings.BACKUP_DIR


@pytest.fixture
def after(folder, clock):
    """Lets the schedule look after so many hours, and gives the names in the folder."""

    def after(hours):
        clock.shift(timedelta(hours=hours))
        back_up_if_due(server_time.now())
        return sorted(file.name for file in folder.glob("*") if file.name != ".lock")

    return after


def test_a_year_of_backups_leaves_a_week_of_days_and_four_mondays():
    kept = set()
    for day in range(365):
        kept = worth_keeping({*kept, datetime(2027, 1, 1, tzinfo=UTC) + timedelta(day)}, 7, 4)
    assert sorted(at.day for at in kept) == [6, 13, 20, 25, 26, 27, 28, 29, 30, 31]


def test_one_is_made_each_day_and_only_its_own_files_are_deleted(folder, after):
    assert after(0) == []
    create_guest()
    assert after(0) == after(23) == ["arena-20270309T120000Z.zip"]
    assert folder.stat().st_mode & 0o077 == 0
    (folder / "arena-before-upgrade.zip").touch()
    (folder / "arena-20990101T000000Z.zip").touch()
    (folder / ".unfinished-x").mkdir()
    after(1)
    assert after(24) == [
        "arena-20270310T120000Z.zip",
        "arena-20270311T120000Z.zip",
        "arena-20990101T000000Z.zip",
        "arena-before-upgrade.zip",
    ]
    Backup.objects.all().delete()  # As after a restore.
    after(1)
    assert backup_state(server_time.now()).latest.file.endswith("20270311T120000Z.zip")


def test_none_is_made_when_they_are_off_or_another_worker_is_at_it(folder, after, settings):
    create_guest()
    folder.mkdir()
    with FileLock(folder / ".lock"):
        assert after(0) == []
    settings.BACKUP_EVERY = timedelta()
    assert after(48) == []


def test_a_backup_that_would_fill_the_disk_leaves_all_as_it_was(
    folder, after, monkeypatch, operator
):
    earlier = after(0)
    with monkeypatch.context() as patch:
        patch.setattr(backups, "SPARE_BYTES", 2 * shutil.disk_usage(folder).free)
        assert after(24) == earlier
    assert "free on that disk" in operator.get("/staff").text
    assert after(0.5) == earlier
    assert len(after(0.5)) == 2
    assert backup_state(server_time.now()).failed is None


@pytest.mark.sqlite
def test_a_damaged_database_is_not_taken_for_a_backup(transactional_db, tmp_path, monkeypatch):
    snapshot_sqlite(damaged := tmp_path / "damaged")
    with closing(sqlite3.connect(damaged)) as sound:
        # A page that is in use. The file's last ones may be free.
        start, size = sound.execute(
            "SELECT (max(rootpage) - 1) * page_size, page_size FROM sqlite_schema, pragma_page_size"
        ).fetchone()
    with damaged.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * size)
    with closing(sqlite3.connect(damaged)) as source, monkeypatch.context() as patch:
        patch.setattr(connections["default"], "connection", source)
        with pytest.raises(sqlite3.DatabaseError, match=r"damaged|malformed"):
            snapshot_sqlite(tmp_path / "copy")


@pytest.mark.sqlite
def test_a_snapshot_is_of_one_moment_however_much_is_written(
    transactional_db, tmp_path, monkeypatch
):
    player, writes = User.objects.create(username="Ada", email="0"), iter(range(1, 100))
    with closing(sqlite3.connect(connections["default"].settings_dict["NAME"])) as other:

        def write(_):
            with other:
                other.execute("UPDATE accounts_user SET email = ?", [next(writes)])

        monkeypatch.setattr("config.database._PAGES_PER_FLUSH", 50)
        monkeypatch.setattr("config.database.flush_to_disk", write)
        snapshot_sqlite(tmp_path / "copy")
    player.refresh_from_db()
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT email FROM accounts_user").fetchall() == [("0",)]
    assert int(player.email) > 1


def test_a_missing_pg_dump_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match="pg_dump is not installed"):
        try_dumping()


def test_a_dump_is_refused_by_sqlite_and_by_an_earlier_release(db, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "dump.zip", "w") as archive:
        archive.writestr("secret_key", "key")
        archive.writestr("arena.dump", "")
        archive.writestr("migrations.json", '["play.9999_later"]')
    why = {"sqlite": "only PostgreSQL can load it", "postgresql": "from a later release"}
    with pytest.raises(CommandError, match=why[connections["default"].vendor]):
        backups.restore_backup(file)
