"""None of these leads to a player."""

import secrets

from django.db import models

ANNOUNCEMENT_LENGTH = 200
NOTE_LENGTH = 60


class Bulletin(models.Model):
    """One row: what players are being told."""

    KEY = 1

    announcement = models.CharField(max_length=ANNOUNCEMENT_LENGTH, blank=True)
    announced_until = models.DateTimeField(null=True, help_text="If empty, until it is removed.")
    draining_since = models.DateTimeField(null=True)
    draining_until = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.announcement


def new_invitation_code() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    """Lets some people make accounts on a server that is for members only."""

    code = models.CharField(max_length=32, unique=True, default=new_invitation_code)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True, help_text="For staff alone.")
    uses_left = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return f"/signup?invitation={self.code}"


class Pulse(models.Model):
    """The last sign of life from beat, or from any worker of one queue."""

    part = models.CharField(primary_key=True, max_length=16)
    seen_at = models.DateTimeField()
    asked = models.BooleanField(default=False, help_text="Someone is waiting for the next.")

    def __str__(self) -> str:
        return self.part


class Backup(models.Model):
    """One attempt. The files may be on another machine than the page that reports on them."""

    at = models.DateTimeField()
    file = models.TextField()
    size = models.PositiveBigIntegerField(default=0, help_text="In bytes.")
    fault = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.file


class Day(models.Model):
    """One UTC day's totals."""

    day = models.DateField(primary_key=True)
    players = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    database_size = models.PositiveBigIntegerField(null=True, help_text="In bytes.")

    def __str__(self) -> str:
        return str(self.day)


class Hour(models.Model):
    """The highest of one hour's readings."""

    began_at = models.DateTimeField(primary_key=True)
    online = models.PositiveIntegerField(default=0)
    waiting = models.PositiveIntegerField(default=0, help_text="Jobs, in both queues.")
    oldest_seconds = models.PositiveIntegerField(default=0, help_text="Of those jobs.")

    def __str__(self) -> str:
        return str(self.began_at)
