"""Keeps a database's files private, and leaves its main file complete when the process exits."""

import atexit
import logging
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from config.storage import create_private, make_private

logger = logging.getLogger(__name__)

# Short, since a server that shares the database cannot write meanwhile.
_CHECKPOINT_WAIT_SECONDS = 2

_prepared: set[Path] = set()
# Closing a file drops every lock that the process has on it, so nobody may connect meanwhile.
_preparing = threading.Lock()


def prepare(database: Path) -> None:
    """Call it before connecting. SQLite gives the files that it adds the main file's mode."""
    with _preparing:
        if database in _prepared:
            return
        with suppress(OSError):  # It exists, or else SQLite will say what is wrong.
            create_private(database)
        for suffix in ("", "-wal", "-shm"):
            make_private(Path(f"{database}{suffix}"))
        atexit.register(_checkpoint, database)
        _prepared.add(database)


def _checkpoint(database: Path) -> None:
    """SQLite does this when the last connection closes, but our threads never close theirs."""
    log = Path(f"{database}-wal")
    if not (database.exists() and log.exists()):
        return
    try:
        with closing(sqlite3.connect(database, timeout=_CHECKPOINT_WAIT_SECONDS)) as connection:
            _, logged, copied = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as error:
        logger.warning("The latest changes are only in %s: %s", log, error)
    else:
        if copied < logged:
            logger.warning("The latest changes are only in %s: the database is in use", log)
