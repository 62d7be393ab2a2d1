"""What an organiser does: makes a tournament, changes it, cancels it and removes an entrant."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from rest_framework.exceptions import ValidationError

from accounts.finding import find_player
from accounts.locks import lock_player, lock_players
from accounts.models import User
from common import server_time
from common.refusals import NotFoundError, RefusalError
from game.live.wakeups import announce
from game.social.clubs.offices import lock_clubs
from game.social.clubs.roles import club_for, require_role
from game.social.inbox.telling import tell, withdraw, withdraw_about
from game.social.models import Club, Role
from game.tournaments import notices
from game.tournaments.audience import may_manage
from game.tournaments.ending import end_early, entrant_ids
from game.tournaments.entering import resign_open_games, take_out
from game.tournaments.locks import lock_series, lock_tournament, require_unfinished
from game.tournaments.models import (
    Access,
    CalledOff,
    EntryStanding,
    Tournament,
    TournamentKind,
    TournamentPhase,
)
from game.tournaments.repeating import WEEK, tell_club
from game.tournaments.topics import tournament_topic

# That are upcoming or running: for each organiser, and for each club.
MOST_UNFINISHED = 20
FURTHEST_AHEAD = timedelta(days=366)
# A form that was filled in slowly, or a clock that is a little out.
_JUST_NOW = timedelta(minutes=5)
_PLAIN = ("name", "access", "guests", "bots", "deals", "grade", "hints", "time_zone")


@transaction.atomic
def create_tournament(
    organiser: User, now: datetime, idempotency_key: str = "", **wanted: Any
) -> tuple[Tournament, bool]:
    """And whether it is new."""
    club = None
    if slug := wanted.get("club"):
        lock_clubs([slug])
        club = club_for(organiser, slug)
        require_role(club, organiser, Role.ADMIN)
    lock_player(organiser.pk)
    if earlier := made_earlier(organiser, idempotency_key):
        return earlier, False
    own = organiser.tournaments_organised.filter(kind=TournamentKind.ORGANISED, club=None)
    if (club.tournaments if club else own).filter(ends_at__gt=now).count() >= MOST_UNFINISHED:
        message = (
            f"{'A club' if club else 'You'} may have {MOST_UNFINISHED} tournaments coming or "
            "running. Cancel one, or wait for one to end."
        )
        raise RefusalError("too_many_tournaments", message, status=409)
    tournament = Tournament(
        organiser=organiser,
        idempotency_key=idempotency_key,
        club=club,
        access=Access.CLUB if club else Access.LINK,
        starts_at=now,
        ends_at=now,
    )
    _apply(tournament, wanted, now)
    tournament.save(force_insert=True)
    tell_club(tournament, now)
    return tournament, True


def made_earlier(organiser: User, idempotency_key: str) -> Tournament | None:
    made = organiser.tournaments_organised.filter(idempotency_key=idempotency_key)
    return made.first() if idempotency_key else None


@transaction.atomic
def edit(tournament: Tournament, player: User, now: datetime, **wanted: Any) -> None:
    tournament = _lock_upcoming(tournament, player, now)
    if tournament.name_fixed and wanted.get("name", tournament.name) != tournament.name:
        message = "A moderator chose this tournament's name, so it cannot be changed."
        raise RefusalError("name_fixed", message, status=409)
    was_to_start = tournament.starts_at
    _apply(tournament, wanted, now)
    tournament.save()
    if not tournament.guests:
        tournament.entries.filter(player__is_guest=True, standing=EntryStanding.ENTERED).delete()
    if tournament.starts_at != was_to_start:
        withdraw(notices.MOVED, tournament.pk)
        tell(entrant_ids(tournament), notices.MOVED, tournament.pk, now)
    announce(tournament_topic(tournament.pk))


@transaction.atomic
def cancel(tournament: Tournament, player: User, now: datetime) -> None:
    """Of a weekly one, this also ends the series."""
    call_off(_lock_upcoming(tournament, player, now), now)


@transaction.atomic
def impose_cancelling(chosen: Tournament) -> bool:
    """A moderator's, which also stops the weeks after it. False if all of those are over."""
    weeks = [week for week in lock_series(chosen.pk) if week.starts_at >= chosen.starts_at]
    # Only now, since a week may have ended while its lock was waited for.
    now = server_time.now()
    unfinished = [week for week in weeks if week.phase(now) is not TournamentPhase.FINISHED]
    for week in unfinished:
        call_off(week, now)
        week.reports.all().delete()
    return bool(unfinished)


def call_off(tournament: Tournament, now: datetime) -> None:
    """The caller holds its lock."""
    resign_open_games(tournament, now)
    end_early(tournament, now, CalledOff.CANCELLED)
    withdraw(notices.SCHEDULED, tournament.pk)
    tell(entrant_ids(tournament), notices.CANCELLED, tournament.pk, now)


@transaction.atomic
def remove_entrant(tournament: Tournament, player: User, now: datetime, username: str) -> None:
    """They leave the standings, and cannot come back. Afterwards, only a moderator can rule."""
    _require_manager(tournament, player)
    require_unfinished(tournament, now)
    entrant = find_player(username)
    lock_players([entrant.pk])
    entry = tournament.entries.filter(player=entrant)
    if not entry.update(standing=EntryStanding.REMOVED):
        raise NotFoundError("entrant")
    resign_open_games(tournament, now, entrant)
    tell([entrant.pk], notices.REMOVED, tournament.pk, now)
    announce(tournament_topic(tournament.pk))


def follow_departure(club: Club, player: User, now: datetime, **_: Any) -> None:
    """A member who goes leaves its tournaments too. Their results stay."""
    lock_players([player.pk])
    for tournament in club.tournaments.filter(ends_at__gt=now).order_by("pk"):
        take_out(tournament, player, now)
    if club.private:
        withdraw_about(notices.ABOUT_AN_EVENT, club.tournaments.values("pk"), player)


def follow_closing(club: Club, now: datetime, **_: Any) -> None:
    unfinished = club.tournaments.filter(ends_at__gt=now).order_by("pk")
    for pk in list(unfinished.values_list("pk", flat=True)):
        call_off(lock_tournament(pk), now)
    withdraw_about(notices.ABOUT_AN_EVENT, club.tournaments.values("pk"))


def _require_manager(tournament: Tournament, player: User) -> None:
    if not may_manage(tournament, player):
        raise RefusalError("not_the_organiser", "Only its organiser can do that.", status=403)


def _lock_upcoming(tournament: Tournament, player: User, now: datetime) -> Tournament:
    _require_manager(tournament, player)
    tournament = lock_tournament(tournament.pk)
    require_unfinished(tournament, now)
    if tournament.phase(now) is not TournamentPhase.UPCOMING:
        raise RefusalError("already_started", "This tournament has started.", status=409)
    return tournament


def _apply(tournament: Tournament, wanted: dict[str, Any], now: datetime) -> None:
    """What is not wanted stays as it is."""
    was = tournament.starts_at, tournament.time_zone
    for field in wanted.keys() & _PLAIN:
        setattr(tournament, field, wanted[field])
    if "rules" in wanted:
        tournament.rules_key = wanted["rules"].key
    if (tournament.access == Access.CLUB) != (tournament.club is not None):
        raise ValidationError({"access": ["It is `club` for a club's tournament, and only then."]})

    zone, length = ZoneInfo(tournament.time_zone), tournament.ends_at - tournament.starts_at
    if "minutes" in wanted:
        length = timedelta(minutes=wanted["minutes"])
    if start := wanted.get("starts_at"):
        tournament.starts_at = _checked(start if start.tzinfo else start.replace(tzinfo=zone), now)
    tournament.ends_at, tournament.due_at = tournament.starts_at + length, tournament.starts_at

    if not wanted.get("weekly", tournament.weekly_at is not None):
        tournament.weekly_at = None
    elif length > WEEK:
        raise ValidationError({"minutes": ["A weekly tournament lasts a week at most."]})
    elif tournament.weekly_at is None or was != (tournament.starts_at, tournament.time_zone):
        # As it was typed, even if the clocks skip that hour on its first day.
        typed = start if start and not start.tzinfo else tournament.local_start
        tournament.weekly_at = typed.time()


def _checked(start: datetime, now: datetime) -> datetime:
    if start < now - _JUST_NOW:
        raise ValidationError({"starts_at": ["That start is in the past."]})
    if start > now + FURTHEST_AHEAD:
        raise ValidationError({"starts_at": ["A tournament starts within a year."]})
    return max(start.astimezone(UTC), now)
