"""Which lessons a player has finished. It counts on no board, so it is taken on trust."""

from datetime import datetime
from typing import TypedDict

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from common.api.shapes import Moment
from game.learning.lessons.course import LESSONS
from game.learning.lessons.models import FinishedLesson
from game.learning.lessons.shapes import LessonContent, LessonOutline


class LessonRow(LessonOutline):
    finished_at: Moment | None


class CourseJson(TypedDict):
    """`next_lesson` is the first that the caller has not finished."""

    results: list[LessonRow]
    next_lesson: str | None


def finish_lesson(player: User, lesson: LessonContent, now: datetime) -> None:
    with transaction.atomic():
        FinishedLesson.objects.get_or_create(
            player=lock_player(player.pk), lesson=lesson["slug"], defaults={"finished_at": now}
        )


def course_json(player: User | None) -> CourseJson:
    finished = {row.lesson: row.finished_at for row in player.lessons.all()} if player else {}
    return {
        "results": [
            {
                "slug": slug,
                "title": lesson["title"],
                "summary": lesson["summary"],
                "cards": lesson["cards"],
                "finished_at": finished[slug].isoformat() if slug in finished else None,
            }
            for slug, lesson in LESSONS.items()
        ],
        "next_lesson": next((slug for slug in LESSONS if slug not in finished), None),
    }
