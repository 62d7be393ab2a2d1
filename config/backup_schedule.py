"""Backups that make themselves, and which of them are kept. The folder's files are the record."""

import logging
import shutil
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error
from filelock import FileLock, Timeout

from accounts.models import User
from config.backups import write_backup
from operations.backup_log import backup_state, note_backup, note_failure
from operations.models import Backup

logger = logging.getLogger(__name__)

# No file with any other name is ever deleted.
_NAME = "arena-%Y%m%dT%H%M%SZ.zip"
_SCRATCH_PREFIX = ".unfinished-"
_REST_AFTER_FAILURE = timedelta(hours=1)


def back_up_if_due(now: datetime) -> None:
    """A failure is logged and noted, and deletes no backup. Of several workers, one does it."""
    folder: Path = settings.BACKUP_DIR
    try:
        if not _is_wanted(now):
            return
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=0):
            # What a process left behind when it was stopped in mid-backup.
            for scratch in folder.glob(f"{_SCRATCH_PREFIX}*"):
                shutil.rmtree(scratch)
            backups = _backups_in(folder, now)
            if backups and now - (at := max(backups)) < settings.BACKUP_EVERY:
                # A database that was restored from it cannot know of it.
                if not Backup.objects.filter(at__gte=at, fault="").exists():
                    note_backup(backups[at], at)
                return
            write_backup(folder / now.astimezone(UTC).strftime(_NAME), _SCRATCH_PREFIX)
            _thin_out(_backups_in(folder, now))
    except Timeout:
        pass
    except (CommandError, OSError, Error) as error:
        logger.error("The scheduled backup failed. %s", error)
        with suppress(Error):
            note_failure(folder, now, str(error))


def worth_keeping(moments: Collection[datetime], latest: int, weeks: int) -> set[datetime]:
    """The latest few, and the first of each of the latest weeks that have any."""
    newest_first = sorted(moments, reverse=True)
    firsts = {moment.isocalendar()[:2]: moment for moment in newest_first}
    return {*newest_first[:latest], *list(firsts.values())[:weeks]}


def _is_wanted(now: datetime) -> bool:
    # Backups of an empty database would push out those that it is waiting to be restored from.
    if not settings.BACKUP_EVERY or not User.objects.exists():
        return False
    failed = backup_state(now).failed
    return not (failed and now - _REST_AFTER_FAILURE < failed.at <= now)


def _backups_in(folder: Path, now: datetime) -> dict[datetime, Path]:
    """One that is dated ahead, by a clock that was wrong, must not count as the latest."""
    found = {}
    for file in folder.iterdir():
        with suppress(ValueError):
            found[datetime.strptime(file.name, _NAME).replace(tzinfo=UTC)] = file
    return {at: file for at, file in found.items() if at <= now}


def _thin_out(backups: dict[datetime, Path]) -> None:
    for at in backups.keys() - worth_keeping(backups, settings.BACKUPS_KEPT, settings.BACKUP_WEEKS):
        backups[at].unlink()
