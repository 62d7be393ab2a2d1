"""A lesson that the guest or the account has finished stays finished."""

from datetime import datetime
from typing import Any, TypedDict

from django.db.models import QuerySet

from accounts.lifecycle import RowKeeper
from accounts.models import User
from game.learning.lessons.models import FinishedLesson
from game.learning.lessons.progress import LessonRow, course_json


class LessonsExport(TypedDict):
    lessons: list[LessonRow]


class Keeper(RowKeeper):
    tables = {FinishedLesson: "lessons"}

    def achievements(self) -> list[QuerySet[Any]]:
        return [FinishedLesson.objects.all()]

    def merge(self, guest: User, account: User) -> None:
        guest.lessons.exclude(lesson__in=account.lessons.values("lesson")).update(player=account)

    def export(self, player: User, now: datetime) -> LessonsExport:
        return {"lessons": [row for row in course_json(player)["results"] if row["finished_at"]]}
