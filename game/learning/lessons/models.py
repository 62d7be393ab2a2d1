from django.db import models

from accounts.models import User


class FinishedLesson(models.Model):
    player = models.ForeignKey(User, models.CASCADE, related_name="lessons", db_index=False)
    lesson = models.SlugField(db_index=False)
    finished_at = models.DateTimeField(help_text="The first time.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "lesson"], name="lesson_finished_once")
        ]

    def __str__(self) -> str:
        return self.lesson
