"""A backup: a zip of the secret key, and either the SQLite database or a dump of PostgreSQL's."""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import DatabaseError, Error, connection

from common import server_time
from config import database, dumps
from config.copying import replace_all_rows
from config.database_locks import DatabaseInUseError, sole_use
from config.storage import SECRET_KEY_FILE, create_private, flush_to_disk, replacing_secret_key
from operations.backup_log import note_backup
from operations.figures import database_size

# A backup stops rather than leave less than this on its disk, which the database may share.
SPARE_BYTES = 256 * 2**20

_DATABASE_FILE, _DUMP_FILE, _MIGRATIONS_FILE = "arena.sqlite3", "arena.dump", "migrations.json"
_CHUNK_BYTES = 2**20
_LATER_RELEASE = "it is from a later release. Upgrade first."
# What `zipfile` raises. RuntimeError is for a password, or an unknown kind of compression.
_UNREADABLE = (
    OSError,
    EOFError,
    KeyError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


def write_backup(target: Path, scratch_prefix: str = "tmp") -> None:
    """Never replaces a file."""
    try:
        if not connection.introspection.table_names():
            where = settings.DATA_DIR
            raise CommandError(f"There is no database in {where}. Set FREECELL_DATA_DIR.")
        _write_whole(target, scratch_prefix)
    except FileExistsError:
        raise CommandError(f"{target} already exists. Choose another name.") from None
    except (OSError, sqlite3.Error, Error) as error:
        raise CommandError(f"Cannot write {target}: {error}") from None
    # Before an upgrade's `migrate`, there may be no table to note it in.
    with suppress(Error):
        note_backup(target, server_time.now())


def _write_whole(target: Path, scratch_prefix: str) -> None:
    # Private, and beside the target so that it appears there whole or not at all.
    with tempfile.TemporaryDirectory(prefix=scratch_prefix, dir=target.parent) as folder:
        scratch = Path(folder)
        create_private(draft := scratch / "backup.zip")
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            if connection.vendor == "sqlite":
                _add(archive, _DATABASE_FILE, _snapshot(scratch), draft)
            else:
                archive.writestr(_MIGRATIONS_FILE, json.dumps(database.applied_migrations()))
                _add(archive, _DUMP_FILE, dumps.dumping(), draft)
            archive.writestr(SECRET_KEY_FILE, str(settings.SECRET_KEY))
        flush_to_disk(draft)
        # Claims the name. A hard link would too, but a memory stick has none.
        create_private(target)
        draft.replace(target)


def _snapshot(scratch: Path) -> IO[bytes]:
    _require_room(scratch, database_size())
    database.snapshot_sqlite(snapshot := scratch / _DATABASE_FILE)
    return snapshot.open("rb")


def _add(
    archive: zipfile.ZipFile, name: str, source: AbstractContextManager[IO[bytes]], draft: Path
) -> None:
    with source as file, archive.open(name, "w", force_zip64=True) as entry:
        while chunk := file.read(_CHUNK_BYTES):
            _require_room(draft.parent, len(chunk))
            entry.write(chunk)
            # Flushing it all at the end would hold up the commits that share its disk.
            flush_to_disk(draft)


def _require_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free - size < SPARE_BYTES:
        raise OSError(f"it would leave less than {SPARE_BYTES // 2**20} MiB free on that disk.")


def restore_backup(source: Path) -> int:
    """Fills the configured database, of either kind, and returns how many players it then has."""
    players = get_user_model()
    try:
        with _opened_backup(source) as (load, secret_key), sole_use():
            has_tables = players._meta.db_table in connection.introspection.table_names()
            if has_tables and players.objects.exists():
                raise CommandError("This database already has players. Restore into an empty one.")
            with replacing_secret_key(settings.DATA_DIR, secret_key):
                load()
            return players.objects.count()
    except DatabaseInUseError:
        raise CommandError("The database is in use. Stop the service, then restore.") from None
    except (DatabaseError, OSError) as error:
        raise CommandError(f"Nothing was restored from {source}: {error}") from None


@contextmanager
def _opened_backup(source: Path) -> Iterator[tuple[Callable[[], None], str]]:
    """The way to load a checked copy of its database, and its key."""
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        try:
            with zipfile.ZipFile(source) as archive:
                secret_key = archive.read(SECRET_KEY_FILE).decode()
                is_dump = _DUMP_FILE in archive.namelist()
                file = Path(archive.extract(_DUMP_FILE if is_dump else _DATABASE_FILE, scratch))
                applied = json.loads(archive.read(_MIGRATIONS_FILE)) if is_dump else []
        except _UNREADABLE as error:
            raise CommandError(f"{source} is not a readable backup: {error}") from None
        if is_dump:
            load, fault = partial(dumps.load, file), _fault_of_dump(applied)
        else:
            alias = stack.enter_context(database.opened_sqlite(file))
            load, fault = partial(_load_snapshot, alias), _fault_of_snapshot(alias)
        if fault := fault if secret_key.strip() else "its secret key is empty.":
            raise CommandError(f"Nothing was restored from {source}: {fault}")
        yield load, secret_key


def _load_snapshot(alias: str) -> None:
    database.migrate(alias)
    replace_all_rows(alias)


def _fault_of_dump(applied: list[str]) -> str | None:
    if connection.vendor == "sqlite":
        return "it is a backup of PostgreSQL, and only PostgreSQL can load it. Set DATABASE_URL."
    return _LATER_RELEASE if database.has_later_migrations(applied) else None


def _fault_of_snapshot(alias: str) -> str | None:
    if not database.is_intact_sqlite(alias):
        return "its database is empty, cut short or damaged."
    if not database.is_ours(alias):
        return "it holds no database of FreeCell Arena."
    applied = database.applied_migrations(alias)
    return _LATER_RELEASE if database.has_later_migrations(applied) else None
