"""A backup: a zip of the SQLite database and the secret key."""

import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import database
from config.copying import replace_all_rows
from config.database_locks import DatabaseInUseError, sole_use
from config.storage import SECRET_KEY_FILE, create_private, flush_to_disk, replacing_secret_key

_DATABASE_FILE = "arena.sqlite3"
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


def write_backup(target: Path) -> None:
    """Never replaces a file."""
    if connection.vendor != "sqlite":
        raise CommandError("Back up PostgreSQL with pg_dump, as docs/hosting.md shows.")
    if not connection.introspection.table_names():
        raise CommandError(f"There is no database in {settings.DATA_DIR}. Set FREECELL_DATA_DIR.")
    try:
        # Private, and beside the target so that it appears there whole or not at all.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            snapshot, draft = Path(scratch, _DATABASE_FILE), Path(scratch, "backup.zip")
            # The zip records the snapshot's mode, and `unzip` restores it.
            create_private(snapshot)
            create_private(draft)
            database.snapshot_sqlite(snapshot)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(snapshot, _DATABASE_FILE)
                archive.writestr(SECRET_KEY_FILE, str(settings.SECRET_KEY))
            flush_to_disk(draft)
            # Claims the name. A hard link would too, but a memory stick has none.
            create_private(target)
            draft.replace(target)
    except FileExistsError:
        raise CommandError(f"{target} already exists. Choose another name.") from None
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {target}: {error}") from None


def restore_backup(source: Path) -> int:
    """Fills the configured database, of either kind, and returns how many players it then has."""
    players = get_user_model()
    try:
        with _opened_backup(source) as (alias, secret_key), sole_use():
            has_tables = players._meta.db_table in connection.introspection.table_names()
            if has_tables and players.objects.exists():
                raise CommandError("This database already has players. Restore into an empty one.")
            database.migrate(alias)
            with replacing_secret_key(settings.DATA_DIR, secret_key):
                replace_all_rows(alias)
            return players.objects.count()
    except DatabaseInUseError:
        raise CommandError("The database is in use. Stop the service, then restore.") from None
    except (DatabaseError, OSError) as error:
        raise CommandError(f"Nothing was restored from {source}: {error}") from None


@contextmanager
def _opened_backup(source: Path) -> Iterator[tuple[str, str]]:
    """The alias of a checked copy of its database, and its key."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(source) as archive:
                secret_key = archive.read(SECRET_KEY_FILE).decode()
                snapshot = Path(archive.extract(_DATABASE_FILE, scratch))
        except _UNREADABLE as error:
            raise CommandError(f"{source} is not a readable backup: {error}") from None
        with database.opened_sqlite(snapshot) as alias:
            if fault := _find_fault(alias, secret_key):
                raise CommandError(f"Nothing was restored from {source}: {fault}")
            yield alias, secret_key


def _find_fault(alias: str, secret_key: str) -> str | None:
    if not secret_key.strip():
        return "its secret key is empty."
    if not database.is_intact_sqlite(alias):
        return "its database is empty, cut short or damaged."
    if not database.is_ours(alias):
        return "it holds no database of FreeCell Arena."
    if database.is_from_later_release(alias):
        return "it is from a later release. Upgrade first."
    return None
