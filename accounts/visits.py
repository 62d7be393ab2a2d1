"""When a guest was last here, which decides how long they are kept."""

from datetime import date, timedelta

from django.conf import settings

from accounts.models import User
from common import server_time

# Cookies and tokens last this long from their last use. After that a guest has no way back.
LONGEST_ABSENCE = timedelta(seconds=settings.SESSION_COOKIE_AGE)


def today() -> date:
    return server_time.now().date()


def record_visit(player: User) -> None:
    """Writes once a day at most, and never moves the day back."""
    day = today()
    if player.is_guest and (player.last_visit or date.min) < day:
        User.objects.filter(pk=player.pk).exclude(last_visit__gte=day).update(last_visit=day)
        player.last_visit = day
