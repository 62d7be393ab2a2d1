"""A backup: a zip of the SQLite database and the secret key, without which guests are lost."""

import sqlite3
import tempfile
import zipfile
import zlib
from pathlib import Path

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from config import database
from config.storage import SECRET_KEY_FILE, store_secret_key

_DATABASE_FILE = "arena.sqlite3"


def write_backup(target: Path) -> None:
    if connection.vendor != "sqlite":
        raise CommandError("Back up PostgreSQL with pg_dump, as docs/hosting.md shows.")
    if not connection.introspection.table_names():
        raise CommandError(f"There is no database in {settings.DATA_DIR}. Set FREECELL_DATA_DIR.")
    try:
        # Private, and beside the target so that it appears there whole or not at all.
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            snapshot, draft = Path(scratch, _DATABASE_FILE), Path(scratch, "backup.zip")
            database.snapshot_sqlite(snapshot)
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.write(snapshot, _DATABASE_FILE)
                archive.writestr(SECRET_KEY_FILE, str(settings.SECRET_KEY))
            draft.chmod(0o600)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot write {target}: {error}") from None


def restore_backup(source: Path) -> None:
    """Fills the configured database, of either kind. It must have no players yet."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with zipfile.ZipFile(source) as archive:
                secret_key = archive.read(SECRET_KEY_FILE).decode()
                snapshot = Path(archive.extract(_DATABASE_FILE, scratch))
        except (OSError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            raise CommandError(f"{source} is not a readable backup: {error}") from None

        database.migrate()
        if get_user_model().objects.exists():
            raise CommandError("This database already has players. Restore into an empty one.")
        with database.opened_sqlite(snapshot) as alias:
            try:
                if database.is_from_later_release(alias):
                    raise CommandError(f"{source} is from a later release. Upgrade first.")
                call_command("migrate", database=alias, interactive=False, verbosity=0)
                database.replace_all_rows(alias)
            except DatabaseError as error:
                raise CommandError(f"Nothing was restored from {source}: {error}") from None
    store_secret_key(settings.DATA_DIR, secret_key)
