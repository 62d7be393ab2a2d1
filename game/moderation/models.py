from django.db import models
from django.db.models import Q

from accounts.models import User
from game.play.models import Deal, Game
from game.social.models import CLUB_NAME_LENGTH, Club

MAX_COMMENT_LENGTH = 500


class SolverRoute(models.Model):
    """A way to win a ranked deal that our solver gives, besides `Deal.solution`."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="solver_routes")
    route = models.TextField()

    def __str__(self) -> str:
        return self.route


class Landmark(models.Model):
    """A hash of part of a route, and the first win that had it. It leads a copy to its original."""

    key = models.BigIntegerField(primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.key)


class Ruling(models.TextChoices):
    CLEARED = "cleared"
    REMOVED = "removed"
    BANNED = "banned"


class Case(models.Model):
    """A win that a moderator should look at, or has looked at."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="case")
    opened_at = models.DateTimeField()
    signals = models.TextField(blank=True, help_text="What the server noticed.")
    original = models.ForeignKey(
        Game, models.SET_NULL, null=True, blank=True, related_name="+", help_text="The win copied."
    )
    ruling = models.CharField(max_length=7, choices=Ruling, blank=True)
    ruled_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    ruled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["opened_at"], condition=Q(ruling=""), name="case_queue")]

    def __str__(self) -> str:
        return f"{self.game.player}'s {self.game.terms.name} win of {self.game.day}"


class Complaint(models.TextChoices):
    PROGRAM = "program", "A program or a solver found the moves"
    COPY = "copy", "It copies someone else's solution"
    SCOUTED = "scouted", "The player had seen the deal under another name"
    NAME = "name", "The player's name is offensive"
    OTHER = "other", "Something else"


class Report(models.Model):
    """One player's complaint about a win. It hides nothing: only a moderator can."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reason = models.CharField(max_length=7, choices=Complaint)
    comment = models.CharField(max_length=MAX_COMMENT_LENGTH, blank=True)
    made_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "reporter"], name="one_report_per_reporter")
        ]

    def __str__(self) -> str:
        return self.get_reason_display()


class ClubReport(models.Model):
    """One player's complaint about a club's name. It is kept until a moderator settles it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="reports", db_index=False)
    reporter = models.ForeignKey(User, models.CASCADE, related_name="club_reports")
    name = models.CharField(max_length=CLUB_NAME_LENGTH, help_text="As it was when reported.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "reporter"], name="one_report_per_club")
        ]

    def __str__(self) -> str:
        return self.name


class ClubName(Club):
    """A club as the moderators see it: its name, and none of its members or results."""

    class Meta:
        proxy = True
