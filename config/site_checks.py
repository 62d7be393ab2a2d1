"""Refuses to start with a setting of the site that could not work."""

from typing import Any

from django.conf import settings
from django.core import checks

# It must fit the header, and a picture's caption.
LONGEST_NAME = 30


def check_site(**options: Any) -> list[checks.Error]:
    rules = [
        (len(settings.SITE_NAME) <= LONGEST_NAME, "NAME", f"at most {LONGEST_NAME} characters"),
        (settings.BACKUP_EVERY.total_seconds() >= 0, "BACKUP_HOURS", "0 for no backups, or more"),
        (settings.BACKUPS_KEPT >= 1, "BACKUPS_KEPT", "1 or more"),
        (settings.BACKUP_WEEKS >= 0, "BACKUP_WEEKS", "0 or more"),
    ]
    return [
        checks.Error(f"FREECELL_{name} is out of range.", f"Give {allowed}.")
        for holds, name, allowed in rules
        if not holds
    ]
