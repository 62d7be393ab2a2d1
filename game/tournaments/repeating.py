"""A weekly tournament makes next week's as it starts."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from game.social.clubs.roles import members_of
from game.social.inbox.telling import tell
from game.tournaments import notices
from game.tournaments.models import Tournament

WEEK = timedelta(weeks=1)
# A series stops after this many weeks in a row that nobody entered.
MOST_IDLE_WEEKS = 4

_INHERITED = (
    *("name", "name_fixed", "organiser", "access", "club", "guests", "bots"),
    *("rules_key", "deals", "grade", "hints", "time_zone", "weekly_at"),
)


def schedule_sequel(tournament: Tournament, now: datetime) -> None:
    """The caller holds its lock. Weeks that passed while the server was down are skipped."""
    if tournament.weekly_at is None or hasattr(tournament, "sequel") or _is_abandoned(tournament):
        return
    zone, length = ZoneInfo(tournament.time_zone), tournament.ends_at - tournament.starts_at
    day, starts_at = tournament.local_start.date(), tournament.starts_at
    while starts_at == tournament.starts_at or starts_at + length <= now:
        day += WEEK
        starts_at = datetime.combine(day, tournament.weekly_at, zone).astimezone(UTC)
    sequel = Tournament.objects.create(
        **{field: getattr(tournament, field) for field in _INHERITED},
        previous=tournament,
        starts_at=starts_at,
        ends_at=starts_at + length,
        due_at=starts_at,
    )
    tell_club(sequel, now)


def tell_club(tournament: Tournament, now: datetime) -> None:
    if tournament.club:
        members = members_of(tournament.club).exclude(player=tournament.organiser_id or 0)
        tell(members.values_list("player", flat=True), notices.SCHEDULED, tournament.pk, now)


def _is_abandoned(tournament: Tournament) -> bool:
    """Nobody is left who could stop it, or nobody plays it."""
    club, organiser = tournament.club, tournament.organiser
    if club.closed_at if club else not (organiser and organiser.is_active):
        return True
    week = tournament
    # This week's has only just begun, so it may be empty besides.
    for _ in range(MOST_IDLE_WEEKS):
        if week.entries.exists() or week.previous is None:
            return False
        week = week.previous
    return not week.entries.exists()
