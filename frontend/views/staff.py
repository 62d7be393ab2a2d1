"""The staff page. Any of the staff may read it, and each change needs its permission."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from common import server_time
from common.api.addresses import site_address
from frontend.staff_plots import daily_plots, hourly_plots
from game.moderation.reminders import cases_waiting, club_names_waiting
from game.tournaments.naming import tournament_names_waiting
from operations import activity, bulletins, invitations, pulses
from operations.backup_log import backup_state
from operations.figures import database_size
from operations.queues import waiting_work

NAMES_SHOWN = 60


class _WithdrawalForm(forms.Form):
    invitation = forms.IntegerField(min_value=1)


def _withdraw(invitation: int, now: datetime) -> None:
    invitations.open_invitations(now).filter(pk=invitation).delete()


class _Change(NamedTuple):
    permission: str
    form: type[forms.Form]
    # Takes the form's fields, and `now`.
    make: Callable[..., object]
    done: str


_BULLETIN, _INVITATIONS = "operations.change_bulletin", "operations.add_invitation"
_CHANGES = {
    "announce": _Change(
        _BULLETIN, bulletins.AnnouncementForm, bulletins.announce, "It is announced."
    ),
    "unannounce": _Change(_BULLETIN, forms.Form, bulletins.remove_announcement, "It is removed."),
    "drain": _Change(_BULLETIN, bulletins.DrainForm, bulletins.drain, "The drain has begun."),
    "reopen": _Change(_BULLETIN, forms.Form, bulletins.end_drain, "Games can start again."),
    "invite": _Change(
        _INVITATIONS, invitations.InvitationForm, invitations.invite, "The link is in the list."
    ),
    "withdraw": _Change(_INVITATIONS, _WithdrawalForm, _withdraw, "That link no longer works."),
}


@never_cache
@login_required
def staff(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied
    now = server_time.now()
    bulletin = bulletins.standing_bulletin(now)
    offered = {
        name: change.form(auto_id=f"{name}-%s", initial={"text": bulletin.announcement})
        for name, change in _CHANGES.items()
    }
    if request.method == "POST":
        name = request.POST.get("change", "")
        if name not in _CHANGES:
            raise BadRequest
        change = _CHANGES[name]
        if not request.user.has_perm(change.permission):
            raise PermissionDenied
        form = offered[name] = change.form(request.POST, auto_id=f"{name}-%s")
        if form.is_valid():
            change.make(**form.cleaned_data, now=now)
            messages.success(request, change.done)
            return redirect(reverse("staff", fragment="top"))
    context = {"forms": offered, "bulletin": bulletin, "site": site_address(request), "now": now}
    return render(request, "staff/staff.html", context | _readings(now))


def _readings(now: datetime) -> dict[str, Any]:
    online = list(activity.players_online(now).order_by("is_guest", "username").only("username"))
    work = waiting_work(now)
    return {
        "online": len(online),
        "named": online[:NAMES_SHOWN],
        "unnamed": max(0, len(online) - NAMES_SHOWN),
        "under_way": activity.under_way(now),
        "work": work,
        "jobs": sum(kind.jobs for kind in work),
        "pulses": [
            (part, seen_at, seen_at is None or now - seen_at > pulses.SILENT_AFTER)
            for part, seen_at in pulses.last_seen().items()
        ],
        "cases": cases_waiting(),
        "club_names": club_names_waiting(),
        "tournament_names": tournament_names_waiting(),
        "backups": backup_state(now),
        "backs_up": bool(settings.BACKUP_EVERY),
        "database": {"size": database_size(), "kind": connection.display_name},
        "invitations": invitations.open_invitations(now).order_by("-pk"),
        "daily_plots": daily_plots(now),
        "hourly_plots": hourly_plots(now),
    }
