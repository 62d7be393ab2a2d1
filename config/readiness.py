"""Whether the database takes writes."""

import logging
import math
import shutil
import threading
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import Error, connection, transaction
from django.utils.crypto import get_random_string

from common import server_time

logger = logging.getLogger(__name__)

# Anyone may ask, so an answer is reused for this long.
_FRESH_SECONDS = 1
# With less, a small write may still fit into SQLite's log while a player's does not.
_LEAST_FREE_BYTES = 1024 * 1024


class WriteProbe:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._passed, self._stale_at = False, -math.inf

    def passes(self) -> bool:
        with self._lock:
            if server_time.uptime() >= self._stale_at:
                self._passed = _has_room() and _takes_a_write()
                self._stale_at = server_time.uptime() + _FRESH_SECONDS
            return self._passed


def _has_room() -> bool:
    if connection.vendor != "sqlite":
        return True
    folder = Path(connection.settings_dict["NAME"]).resolve().parent
    if folder.exists() and shutil.disk_usage(folder).free >= _LEAST_FREE_BYTES:
        return True
    logger.warning("There is no room for the database in %s.", folder)
    return False


def write_something() -> None:
    """Commits, since a write that is rolled back never reaches the disk."""
    with transaction.atomic():
        key = get_random_string(32)
        Session.objects.create(session_key=key, expire_date=server_time.now()).delete()


def _takes_a_write() -> bool:
    try:
        write_something()
    except Error as error:
        logger.warning("The database cannot be written: %s", error)
        return False
    return True
