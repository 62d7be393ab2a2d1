from django.db import models
from django.db.models import Q

from game.play.models import PUBLIC_ID_LENGTH, Game, new_public_id, rule_set_choices


class WorkStatus(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (WorkStatus.QUEUED, WorkStatus.RUNNING)
UNEXPLAINED = Q(status=WorkStatus.DONE, explained=False)


class Work(models.Model):
    """Something asked of a worker. Until it is done, the row is what keeps it from being lost."""

    status = models.CharField(max_length=7, choices=WorkStatus, default=WorkStatus.QUEUED)
    touched_at = models.DateTimeField(help_text="When it was last queued, or showed life.")
    attempts = models.PositiveSmallIntegerField(default=0, help_text="Starts since it last rested.")

    class Meta:
        abstract = True
        indexes = [
            models.Index(
                fields=["touched_at"],
                condition=Q(status__in=UNFINISHED),
                name="%(class)s_unfinished",
            )
        ]


class Review(Work):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    percent = models.PositiveSmallIntegerField(default=0)
    notes = models.JSONField(default=dict, help_text="The searches so far, kept between turns.")
    findings = models.JSONField(null=True, blank=True)
    explained = models.BooleanField(
        db_default=False, default=False, help_text="Its key moves have their reasons."
    )

    class Meta(Work.Meta):
        indexes = [
            *Work.Meta.indexes,
            models.Index(fields=["touched_at"], condition=UNEXPLAINED, name="review_unexplained"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=~Q(status=WorkStatus.DONE) | Q(findings__isnull=False),
                name="a_finished_review_has_findings",
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.game_id}"


class Animation(Work):
    """A game's GIF. Only the latest are kept, since any can be made again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="animation")
    gif = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"GIF of {self.game_id}"


class Solve(Work):
    """A posted board, and in time its verdict."""

    id = models.CharField(
        primary_key=True, max_length=PUBLIC_ID_LENGTH, default=new_public_id, editable=False
    )
    asked_at = models.DateTimeField(db_index=True)
    rules_key = models.CharField(max_length=24, choices=rule_set_choices)
    board = models.JSONField()
    budget = models.PositiveIntegerField(help_text="The most positions to expand.")
    verdict = models.CharField(max_length=10, blank=True)
    solution = models.TextField(blank=True)
    positions = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.id
