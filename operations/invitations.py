"""How people become members of a private server."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.db.models import F, QuerySet

from common import server_time
from common.refusals import RefusalError
from operations.models import NOTE_LENGTH, Invitation

DEFAULT_DAYS = 7


class InvitationForm(forms.Form):
    note = forms.CharField(label="Who is it for?", max_length=NOTE_LENGTH, required=False)
    people = forms.IntegerField(min_value=1, max_value=10_000, initial=1)
    days = forms.IntegerField(min_value=1, max_value=365, initial=DEFAULT_DAYS)


class NotInvitedError(RefusalError):
    def __init__(self) -> None:
        message = "This server is for members, and an account needs an invitation that still works."
        super().__init__("invitation_needed", message, status=403)


def invite(note: str, people: int, days: int, now: datetime) -> Invitation:
    expires_at = now + timedelta(days=days)
    return Invitation.objects.create(note=note, uses_left=people, expires_at=expires_at)


def open_invitations(now: datetime) -> QuerySet[Invitation]:
    return Invitation.objects.filter(uses_left__gt=0, expires_at__gt=now)


def may_sign_up(code: str, now: datetime) -> bool:
    return not settings.MEMBERS_ONLY or _with_code(code, now).exists()


def admit(invitation: str, **_: Any) -> None:
    """In the transaction that makes the account, so a name that is refused uses up nothing."""
    if not settings.MEMBERS_ONLY:
        return
    if not _with_code(invitation, server_time.now()).update(uses_left=F("uses_left") - 1):
        raise NotInvitedError


def _with_code(code: str, now: datetime) -> QuerySet[Invitation]:
    # PostgreSQL cannot even be asked about some characters.
    is_well_formed = code.isascii() and code.isalnum()
    return open_invitations(now).filter(code=code) if is_well_formed else Invitation.objects.none()
