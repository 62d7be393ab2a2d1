"""A club's seasons. A table adds up the points of the tournaments that began in its dates."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Window
from django.db.models.functions import RowNumber
from rest_framework.exceptions import ValidationError

from accounts.models import User
from common.refusals import NotFoundError, RefusalError
from common.sql import fetch_rows
from game.races.core.points import points_for
from game.social.clubs.offices import lock_clubs
from game.social.clubs.roles import club_for, require_role
from game.social.models import Club, Role
from game.tournaments.models import ORDER, Season, Tournament, games_in
from game.tournaments.standings import contenders

MOST_SEASONS = 100
LONGEST = timedelta(days=366)

_DAY = timedelta(days=1)


@dataclass
class SeasonRow:
    player_id: int
    public_id: str
    username: str
    rank: int = 0
    wins: int = 0
    # By tournament, for those in which they made a move.
    earned: dict[str, int] = field(default_factory=dict)

    @property
    def points(self) -> int:
        return sum(self.earned.values())


class SeasonTable(NamedTuple):
    # Those that are still to finish too, which have earned nobody anything yet.
    tournaments: list[Tournament]
    rows: list[SeasonRow]


def season_for(viewer: User | None, slug: str, season_id: str) -> Season:
    season = club_for(viewer, slug).seasons.filter(pk=season_id).first()
    if season is None:
        raise NotFoundError("season")
    return season


def featured_season(seasons: list[Season], today: date) -> Season | None:
    """The one under way, or else the last to have ended, or else the next."""
    begun = [season for season in seasons if season.first_day <= today]
    if begun:
        return max(begun, key=lambda season: (min(season.last_day, today), season.first_day))
    return min(seasons, key=lambda season: season.first_day, default=None)


@transaction.atomic
def create_season(club: Club, player: User, **wanted: Any) -> tuple[Season, bool]:
    """And whether it is new: the same name and dates give the same season."""
    lock_clubs([club.pk])
    require_role(club, player, Role.ADMIN)
    if same := club.seasons.filter(**wanted).first():
        return same, False
    if club.seasons.count() >= MOST_SEASONS:
        message = f"A club may have {MOST_SEASONS} seasons. Delete one first."
        raise RefusalError("too_many_seasons", message, status=409)
    return _saved(Season(club=club, **wanted)), True


@transaction.atomic
def change_season(season: Season, player: User, **wanted: Any) -> None:
    lock_clubs([season.club_id])
    require_role(season.club, player, Role.ADMIN)
    vars(season).update(wanted)
    _saved(season)


def delete_season(season: Season, player: User) -> None:
    require_role(season.club, player, Role.ADMIN)
    season.delete()


def _saved(season: Season) -> Season:
    if not timedelta(0) <= season.last_day - season.first_day < LONGEST:
        raise ValidationError({"last_day": ["A season lasts from one day to a year."]})
    season.save()
    return season


def table_of(season: Season, now: datetime) -> SeasonTable:
    """Players who are level on points share a rank, and those with more wins are listed first."""
    tournaments = _tournaments_in(season)
    finished = [tournament.pk for tournament in tournaments if tournament.ends_at <= now]
    rows: dict[int, SeasonRow] = {}
    for tournament_id, entrants in _fields(finished).items():
        for rank, (wins, *who) in enumerate(entrants, start=1):
            row = rows.setdefault(who[0], SeasonRow(*who))
            row.earned[tournament_id] = points_for(rank, len(entrants)) if wins else 0
            row.wins += wins
    ordered = sorted(rows.values(), key=lambda row: (-row.points, -row.wins, row.player_id))
    ranks: dict[int, int] = {}
    for position, row in enumerate(ordered, start=1):
        row.rank = ranks.setdefault(row.points, position)
    return SeasonTable(tournaments, ordered)


def _tournaments_in(season: Season) -> list[Tournament]:
    """By the date in each one's own time zone, which is within a day of UTC's."""
    since = datetime.combine(season.first_day - _DAY, time.min, UTC)
    until = datetime.combine(season.last_day + _DAY, time.max, UTC)
    near = Tournament.objects.filter(
        club=season.club_id, called_off="", starts_at__range=(since, until)
    )
    return [
        tournament
        for tournament in near.order_by("starts_at", "pk")
        if season.first_day <= tournament.local_start.date() <= season.last_day
    ]


def _fields(tournament_ids: list[str]) -> dict[str, list[list[Any]]]:
    """In each tournament's order, the people who made a move: their wins, and who they are."""
    moved = games_in(OuterRef("tournament")).filter(player=OuterRef("player"), moves__gt=0)
    entries = contenders().filter(
        Exists(moved), tournament__in=tournament_ids, player__is_bot=False
    )
    ranked = entries.annotate(rank=Window(RowNumber(), "tournament", ORDER)).order_by()
    columns = ("tournament", "rank", "wins", "player", "player__public_id", "player__username")
    fields = defaultdict(list)
    for tournament_id, _, *entrant in sorted(fetch_rows(ranked.values_list(*columns))):
        fields[tournament_id].append(entrant)
    return fields
