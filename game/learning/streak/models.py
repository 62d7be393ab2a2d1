from django.db import models
from django.db.models import Q

from accounts.models import User
from game.play.models import PUBLIC_ID_LENGTH, Game

# Each board's one order, which is also its index. Whoever got there first is ahead.
LADDER_ORDERS = {"current": ("-current", "current_at"), "best": ("-best", "best_at")}


class Rung(models.Model):
    """One game of a ladder.

    A *line* is the games that one player was dealt in turn. A guest's stays apart from that of the
    account which they sign in to, so that the two are never added.
    """

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    rules_key = models.CharField(max_length=24)
    line = models.CharField(max_length=PUBLIC_ID_LENGTH, help_text="The id of its first game.")
    step = models.PositiveIntegerField(help_text="Its place in the line.")
    height = models.PositiveIntegerField(help_text="The games of its run that came before it.")
    grade = models.PositiveSmallIntegerField()
    streak = models.PositiveIntegerField(
        null=True,
        blank=True,
        help_text="The win streak after it. Empty while it is open, being verified or flagged.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["line", "step"], name="a_line_never_forks")]
        indexes = [
            models.Index(fields=["player", "rules_key", "streak"], name="rung_by_streak"),
            models.Index(fields=["player"], condition=Q(streak=None), name="rung_uncounted"),
        ]

    def __str__(self) -> str:
        return f"Step {self.step} of {self.line}"


class Ladder(models.Model):
    """A player's win streaks under one rule set, which is also their row on its boards."""

    player = models.ForeignKey(User, models.CASCADE, related_name="ladders", db_index=False)
    rules_key = models.CharField(max_length=24)
    line = models.CharField(max_length=PUBLIC_ID_LENGTH, help_text="The one that goes on.")
    current = models.PositiveIntegerField(default=0)
    current_at = models.DateTimeField(null=True, blank=True)
    best = models.PositiveIntegerField(default=0)
    best_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "rules_key"], name="one_ladder_per_rule_set")
        ]
        indexes = [
            models.Index(fields=["rules_key", *fields, "player"], name=f"ladder_by_{order}")
            for order, fields in LADDER_ORDERS.items()
        ]

    def __str__(self) -> str:
        return f"{self.current}, best {self.best} ({self.rules_key})"
