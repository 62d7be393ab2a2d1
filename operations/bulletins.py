"""The announcement and the drain: how they are set, and how every web process hears of them."""

import asyncio
import threading
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.db import Error

from common import server_time
from common.refusals import UnavailableError
from game.live import bulletin
from game.live.database import in_database
from operations.models import ANNOUNCEMENT_LENGTH, Bulletin

POLL_SECONDS = 2
DRAIN_MINUTES = 60


class AnnouncementForm(forms.Form):
    text = forms.CharField(
        max_length=ANNOUNCEMENT_LENGTH, help_text="Plain text, shown at the top of every page."
    )
    hours = forms.IntegerField(
        min_value=1, max_value=24 * 365, required=False, help_text="Empty: until you remove it."
    )


class DrainForm(forms.Form):
    minutes = forms.IntegerField(
        min_value=1,
        max_value=24 * 60,
        initial=DRAIN_MINUTES,
        help_text="It ends by itself after this long, in case you forget.",
    )


def announce(text: str, hours: int | None, now: datetime) -> None:
    until = now + timedelta(hours=hours) if hours else None
    _change(now, announcement=" ".join(text.split()), announced_until=until)


def remove_announcement(now: datetime) -> None:
    _change(now, announcement="", announced_until=None)


def drain(minutes: int, now: datetime) -> None:
    """It outlasts a restart, so that no replica opens while another is still being replaced."""
    since = standing_bulletin(now).draining_since or now
    _change(now, draining_since=since, draining_until=now + timedelta(minutes=minutes))


def end_drain(now: datetime) -> None:
    _change(now, draining_since=None, draining_until=None)


def standing_bulletin(now: datetime) -> Bulletin:
    """Without whatever has lapsed."""
    stored = Bulletin.objects.filter(pk=Bulletin.KEY).first() or Bulletin()
    if stored.announced_until and stored.announced_until <= now:
        stored.announcement, stored.announced_until = "", None
    if stored.draining_until and stored.draining_until <= now:
        stored.draining_since = stored.draining_until = None
    return stored


def hear_bulletin(now: datetime) -> None:
    stored = standing_bulletin(now)
    bulletin.current = bulletin.Posted(stored.announcement, stored.draining_since is not None)


def keep_hearing_bulletin() -> None:
    """For a web process. It borrows the sockets' connections to the database."""

    async def poll() -> None:
        with suppress(RuntimeError):  # Their threads take no more work once the process is exiting.
            while True:
                with suppress(UnavailableError, Error):
                    await in_database(hear_bulletin, server_time.now())
                await asyncio.sleep(POLL_SECONDS)

    threading.Thread(target=lambda: asyncio.run(poll()), name="bulletin", daemon=True).start()


def _change(now: datetime, **fields: Any) -> None:
    Bulletin.objects.update_or_create(pk=Bulletin.KEY, defaults=fields)
    hear_bulletin(now)
