from django.db import models
from django.db.models import Q

from accounts.models import User
from game.engine.deals import FIRST_DEAL
from game.play.models import Game

LAST_TOUR_DEAL = 32_000


class Mark(models.TextChoices):
    """What the map shows for a deal. Of two marks, the one that is listed later stands."""

    UNPLAYED = "."
    LOST = "l"
    IMPOSSIBLE = "x"
    # Submitted, which an offline win is, or imported, or carried on from a position.
    SECOND_HAND = "s"
    WON = "w"


class Go(models.Model):
    """A finished practice game on one of the tour's deals, copied so that a map reads one index."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    rules_key = models.CharField(max_length=24)
    number = models.PositiveSmallIntegerField()
    mark = models.CharField(max_length=1, choices=Mark)
    # Only a win that was played here has these.
    stars = models.PositiveSmallIntegerField(null=True, blank=True)
    time_ms = models.PositiveBigIntegerField(null=True, blank=True)
    moves = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "goes"
        indexes = [
            models.Index(fields=["player", "rules_key", "mark", "stars", "number"], name="go_map"),
            *(
                models.Index(
                    fields=["player", "rules_key", figure, "number"],
                    condition=Q(**{f"{figure}__isnull": False}),
                    name=f"go_by_{figure}",
                )
                for figure in ("time_ms", "moves")
            ),
        ]

    def __str__(self) -> str:
        return f"Deal {self.number}: {self.get_mark_display()}"


class Bookmark(models.Model):
    """Where a player last put it. It is shown on the first deal from there that is still to win."""

    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    rules_key = models.CharField(max_length=24)
    number = models.PositiveSmallIntegerField(default=FIRST_DEAL)
    start = models.PositiveSmallIntegerField(
        default=FIRST_DEAL, help_text="The player says that they won the earlier deals elsewhere."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key"], name="one_bookmark_per_tour")
        ]

    def __str__(self) -> str:
        return f"Deal {self.number} ({self.rules_key})"


class Survey(models.Model):
    """What the solver found in a stretch of deals."""

    rules_key = models.CharField(max_length=24)
    first = models.PositiveSmallIntegerField()
    impossible = models.JSONField(help_text="The numbers of those that are proven impossible.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["rules_key", "first"], name="one_survey_per_stretch")
        ]

    def __str__(self) -> str:
        return f"From deal {self.first} ({self.rules_key})"
