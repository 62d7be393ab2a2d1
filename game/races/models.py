from django.db import models
from django.db.models import F, Q

from game.play.models import PUBLIC_ID_LENGTH, Deal, Game, new_public_id, rule_set_choices


class Kind(models.TextChoices):
    DAILY = "daily"


class Race(models.Model):
    """One deal, open to many players between two moments."""

    id = models.CharField(
        primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id, editable=False
    )
    kind = models.CharField(max_length=8, choices=Kind)
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="race")
    starts_at = models.DateTimeField()
    closes_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["starts_at", "rules_key"],
                condition=Q(kind=Kind.DAILY),
                name="one_daily_per_day_and_difficulty",
            ),
            models.CheckConstraint(
                condition=Q(closes_at__gt=F("starts_at")), name="races_close_after_they_start"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.rules_key} of {self.starts_at:%Y-%m-%d}"

    @property
    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(race_id=self.pk)
