from datetime import datetime, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, OuterRef, Q

from accounts.models import User
from common.prepared import Blank
from game.engine.rules import Rules
from game.engine.variants import RULE_SETS
from game.play.models import PUBLIC_ID_LENGTH, Deal, Game, new_public_id, rule_set_choices
from game.play.terms import TOURNAMENT, TOURNAMENT_WITH_HINTS, Terms
from game.social.models import Club

NAME_LENGTH = 60
MOST_DEALS = 25
# The one order. Nobody shares a place: of two who are level, the first to have joined is ahead.
ORDER = ("-wins", "-stars", "time_ms", "finished_at", "id")


class TournamentKind(models.TextChoices):
    HOURLY = "hourly"
    WEEKLY = "weekly"
    ORGANISED = "organised"
    CHALLENGE = "challenge"


class Access(models.TextChoices):
    OPEN = "open"
    LINK = "link"
    CLUB = "club"


class CalledOff(models.TextChoices):
    CANCELLED = "cancelled"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class TournamentPhase(StrEnum):
    UPCOMING = "upcoming"
    RUNNING = "running"
    FINISHED = "finished"


class Tournament(models.Model):
    """A window of time, in which every entrant plays the same fresh deals, once each."""

    id = models.CharField(
        primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id, editable=False
    )
    kind = models.CharField(max_length=9, choices=TournamentKind, default=TournamentKind.ORGANISED)
    name = models.CharField(max_length=NAME_LENGTH, blank=True, help_text="Its organiser's.")
    name_fixed = models.BooleanField(default=False, help_text="A moderator chose its name.")
    organiser = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="tournaments_organised"
    )
    idempotency_key = models.CharField(max_length=128, blank=True)

    access = models.CharField(max_length=4, choices=Access, default=Access.LINK)
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, blank=True, related_name="tournaments"
    )
    guests = models.BooleanField(default=True, help_text="Guests may enter.")
    bots = models.BooleanField(default=False, help_text="Bots may enter.")
    rival = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="challenges_received",
        help_text="Whom a challenge named, or who took up its link.",
    )
    accepted = models.BooleanField(default=False, help_text="A challenge's rival has entered.")

    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    deals = models.PositiveSmallIntegerField()
    grade = models.PositiveSmallIntegerField(null=True, blank=True)
    hints = models.BooleanField(default=False)

    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64, default="UTC")
    weekly_at = models.TimeField(null=True, blank=True, help_text="On its time zone's clocks.")
    previous = models.OneToOneField(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="sequel",
        help_text="Last week's, or the challenge that this is a rematch of.",
    )
    called_off = models.CharField(max_length=9, choices=CalledOff, blank=True)
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When the sweeper next has work."
    )

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(deals__range=(1, MOST_DEALS)), name="tournament_has_deals"
            ),
            models.CheckConstraint(
                condition=Q(starts_at__lte=F("ends_at")), name="tournament_starts_first"
            ),
            models.CheckConstraint(
                condition=Q(access=Access.CLUB, club__isnull=False)
                | ~Q(access=Access.CLUB) & Q(club__isnull=True),
                name="club_tournaments_have_a_club",
            ),
        ]
        indexes = [
            models.Index(fields=["ends_at", "id"], name="tournament_by_end"),
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournament_due"
            ),
        ]

    def __str__(self) -> str:
        """Reads `organiser` and `rival`, for a challenge."""
        if not self.is_challenge:
            return self.name or f"{self.get_kind_display()} {self.get_rules_key_display()}"
        challenger, rival = (
            side.username if side and side.is_active else "Someone"
            for side in (self.organiser, self.rival)
        )
        return f"{challenger} against {rival}" if self.rival else f"{challenger}'s challenge"

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}"

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.rules_key]

    @property
    def terms(self) -> Terms:
        return TOURNAMENT_WITH_HINTS if self.hints else TOURNAMENT

    @property
    def is_challenge(self) -> bool:
        return self.kind == TournamentKind.CHALLENGE

    @property
    def is_reportable(self) -> bool:
        """A player named it, and no private club hides it from the moderators."""
        return self.kind == TournamentKind.ORGANISED and not (self.club and self.club.private)

    @property
    def minutes(self) -> int:
        return (self.ends_at - self.starts_at) // timedelta(minutes=1)

    @property
    def local_start(self) -> datetime:
        return self.starts_at.astimezone(ZoneInfo(self.time_zone))

    @property
    def games(self) -> models.QuerySet[Game]:
        return games_in(self.pk)

    def phase(self, now: datetime) -> TournamentPhase:
        if now >= self.ends_at:
            return TournamentPhase.FINISHED
        return TournamentPhase.RUNNING if now >= self.starts_at else TournamentPhase.UPCOMING


class Round(models.Model):
    """One of a tournament's deals. Its id is its games' `race_id`, so each has one attempt."""

    id = models.CharField(primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return f"Deal {self.number} of {self.tournament_id}"


def games_in(tournament: str | Blank | OuterRef) -> models.QuerySet[Game]:
    """Takes its id, or whatever stands for that in a prepared query or a subquery."""
    # The rounds are one subquery further in than the games.
    known_as = OuterRef(tournament) if isinstance(tournament, OuterRef) else tournament
    return Game.objects.filter(race_id__in=Round.objects.filter(tournament=known_as).values("pk"))


class EntryStanding(models.TextChoices):
    ENTERED = "entered"
    # After opening a deal, so their results stay, and they may come back for the rest.
    LEFT = "left"
    REMOVED = "removed"


class Entry(models.Model):
    """A player in a tournament. Its figures derive from their wins: see `scoring`."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    player = models.ForeignKey(User, models.CASCADE, related_name="tournament_entries")
    standing = models.CharField(max_length=7, choices=EntryStanding, default=EntryStanding.ENTERED)
    joined_at = models.DateTimeField()

    wins = models.PositiveSmallIntegerField(default=0)
    stars = models.PositiveSmallIntegerField(default=0)
    time_ms = models.PositiveBigIntegerField(default=0)
    finished_at = models.DateTimeField(help_text="Their latest win or, with none, their joining.")

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]
        indexes = [models.Index(fields=["tournament", *ORDER], name="entry_order")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.tournament_id}"


class NameReport(models.Model):
    """One player's complaint about a tournament's name. It is kept until a moderator settles it."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="reports", db_index=False
    )
    reporter = models.ForeignKey(User, models.CASCADE, related_name="tournament_reports")
    name = models.CharField(max_length=NAME_LENGTH, help_text="As it was when reported.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "reporter"], name="one_report_per_tournament"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Season(models.Model):
    """A range of dates. Its table is read from the club's tournaments, and is not stored."""

    id = models.CharField(primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(first_day__lte=F("last_day")), name="season_starts_first"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.club_id}/seasons/{self.id}"
