"""The lessons, in the order in which they are taken."""

from common.refusals import NotFoundError
from game.learning.lessons.basics import BUILDING, CELLS, FOUNDATIONS, RUNS
from game.learning.lessons.shapes import LessonContent
from game.learning.lessons.tactics import COLUMNS, LOW_CARDS, PLANNING

# Progress is stored by slug, so a slug is never renamed.
LESSONS = {
    lesson["slug"]: lesson
    for lesson in (FOUNDATIONS, CELLS, BUILDING, RUNS, COLUMNS, LOW_CARDS, PLANNING)
}


def find_lesson(slug: str) -> LessonContent:
    if slug not in LESSONS:
        raise NotFoundError("lesson")
    return LESSONS[slug]


def lesson_after(slug: str) -> LessonContent | None:
    return dict(zip(LESSONS, list(LESSONS.values())[1:], strict=False)).get(slug)
