"""Reports of a club's name."""

from datetime import datetime
from typing import Any

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from game.moderation.reminders import remind_of_new_case
from game.social.clubs.joining import club_on_offer
from game.social.clubs.offices import lock_clubs
from game.social.models import Club


@transaction.atomic
def report_club(slug: str, reporter: User, now: datetime, invite: str = "") -> bool:
    """True if it is new. Whoever is shown the name may report it, even from an invitation."""
    lock_clubs([slug])
    club = club_on_offer(reporter, slug, invite, now)
    lock_player(reporter.pk)
    _, created = club.reports.update_or_create(reporter=reporter, defaults={"name": club.name})
    if created:
        remind_of_new_case()
    return created


def settle_reports(club: Club, **_: Any) -> None:
    club.reports.all().delete()
