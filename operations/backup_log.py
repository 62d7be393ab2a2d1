"""What is known of the backups, for the staff page and for `doctor`."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from accounts.models import User
from operations.models import Backup

ATTEMPTS_KEPT = 100
# A backup that is due is made within minutes, but a large one takes a while.
_LEEWAY = timedelta(hours=2)


class BackupState(NamedTuple):
    latest: Backup | None
    # An attempt since then.
    failed: Backup | None
    is_overdue: bool


def note_backup(file: Path, at: datetime) -> None:
    _note(Backup(at=at, file=str(file.resolve()), size=file.stat().st_size))


def note_failure(folder: Path, at: datetime, fault: str) -> None:
    _note(Backup(at=at, file=str(folder), fault=fault))


def _note(attempt: Backup) -> None:
    attempt.save()
    latest = _latest()
    old = Backup.objects.filter(pk__lte=attempt.pk - ATTEMPTS_KEPT)
    (old.exclude(pk=latest.pk) if latest else old).delete()


def backup_state(now: datetime) -> BackupState:
    latest, attempt = _latest(), Backup.objects.order_by("pk").last()
    first_player = User.objects.order_by("pk").first()
    since = latest.at if latest else first_player.date_joined if first_player else now
    is_overdue = bool(settings.BACKUP_EVERY) and now - since > settings.BACKUP_EVERY + _LEEWAY
    return BackupState(latest, attempt if attempt != latest else None, is_overdue)


def _latest() -> Backup | None:
    return Backup.objects.filter(fault="").order_by("pk").last()
