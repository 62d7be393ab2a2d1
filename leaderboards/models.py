from django.db import models
from django.db.models import Q

from accounts.models import User
from game.engine.scoring import MAX_STARS
from game.play.models import PUBLIC_ID_LENGTH, Game, Mode

# Stands for no time at all. Unlike NULL, it sorts last and compares on every database.
NO_TIME = 2**62


class Result(models.Model):
    """A verified win that may be shown: a flagged one has no result until it is cleared."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    player = models.ForeignKey(User, models.CASCADE, related_name="results")
    rules_key = models.CharField(max_length=24)
    deal_number = models.BigIntegerField(null=True, blank=True)
    mode = models.CharField(max_length=8, choices=Mode)
    race_id = models.CharField(max_length=PUBLIC_ID_LENGTH, null=True, blank=True)  # noqa: DJ001
    day = models.DateField()
    stars = models.PositiveSmallIntegerField()
    time_ms = models.PositiveBigIntegerField(help_text="NO_TIME if paused or played elsewhere.")
    moves = models.PositiveIntegerField()
    finished_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(stars__range=(1, MAX_STARS)), name="result_stars"),
            models.UniqueConstraint(fields=["race_id", "player"], name="one_result_per_race"),
        ]
        indexes = [
            models.Index(
                fields=["race_id", "-stars", "time_ms", "moves", "finished_at", "player"],
                condition=Q(race_id__isnull=False),
                name="result_by_stars",
            ),
        ]

    def __str__(self) -> str:
        return str(self.pk)


class Tally(models.Model):
    """One player's row on one board, kept up to date so that ranking never adds up results."""

    board = models.CharField(max_length=64)
    player = models.ForeignKey(User, models.CASCADE, related_name="tallies")
    wins = models.PositiveIntegerField(default=0)
    stars = models.PositiveIntegerField(default=0)
    stars_at = models.DateTimeField()
    time_ms = models.PositiveBigIntegerField()
    time_at = models.DateTimeField()
    time_game = models.CharField(max_length=PUBLIC_ID_LENGTH)
    moves = models.PositiveIntegerField()
    moves_at = models.DateTimeField()
    moves_game = models.CharField(max_length=PUBLIC_ID_LENGTH)

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [
            models.UniqueConstraint(fields=["board", "player"], name="one_row_per_player")
        ]
        indexes = [
            models.Index(
                fields=["board", "-stars", "time_ms", "stars_at", "player"], name="tally_by_stars"
            ),
            models.Index(fields=["board", "time_ms", "time_at", "player"], name="tally_by_time"),
            models.Index(fields=["board", "moves", "moves_at", "player"], name="tally_by_moves"),
        ]

    def __str__(self) -> str:
        return self.board
