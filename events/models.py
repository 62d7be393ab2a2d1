from django.db import models
from django.db.models import Q

from game.play.models import Game
from game.races.models import Race


class EventType(models.TextChoices):
    WIN = "win"
    RECORD = "record"
    LEADER = "leader"
    DAILY_CLOSED = "daily_closed"


class Event(models.Model):
    """Holds no name and no figure. Those are read as it is sent, and so are never out of date."""

    id = models.BigIntegerField(primary_key=True)
    type = models.CharField(max_length=16, choices=EventType)
    at = models.DateTimeField()
    # A daily's new leader is named without their lock, and so may be deleted at that moment.
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, related_name="+", db_constraint=False
    )
    daily = models.ForeignKey(Race, models.CASCADE, null=True, related_name="+")
    figure = models.CharField(max_length=16, blank=True, help_text="What a record is for.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["daily"],
                condition=Q(type=EventType.DAILY_CLOSED),
                name="a_daily_closes_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.pk}. {self.type}"


class Feed(models.Model):
    """One row, which gives out the ids.

    A sequence would give them in one order, and let them be committed in another. A reader could
    then pass an id that had yet to appear.
    """

    KEY = 1

    latest_id = models.BigIntegerField(default=0)
    purged_id = models.BigIntegerField(default=0, help_text="No event up to this one is kept.")

    def __str__(self) -> str:
        return f"Events {self.purged_id + 1} to {self.latest_id}"
