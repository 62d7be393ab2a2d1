from typing import cast

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.sessions import player_of
from common import server_time
from common.api.endpoints import Endpoint
from game.engine.rules import RulesJson
from game.learning.lessons.course import find_lesson
from game.learning.lessons.progress import CourseJson, course_json, finish_lesson
from game.learning.lessons.shapes import RULES, LessonContent


class LessonJson(LessonContent):
    """A lesson's boards hold only the cards that matter."""

    rules: RulesJson


def lesson_json(slug: str) -> LessonJson:
    return {**find_lesson(slug), "rules": RULES.to_json()}


class CourseView(APIView):
    @Endpoint("list_lessons", returns=CourseJson)
    def get(self, request: Request) -> Response:
        """The lessons in order, and which of them you have finished."""
        return Response(course_json(player_of(request)))


class LessonView(APIView):
    @Endpoint("get_lesson", returns=LessonJson)
    def get(self, request: Request, lesson: str) -> Response:
        """A lesson's tasks: each one's board, goal, words and solution."""
        return Response(lesson_json(lesson))


class FinishView(APIView):
    @Endpoint("finish_lesson", returns=CourseJson)
    def post(self, request: Request, lesson: str) -> Response:
        """Record that you have finished a lesson. Doing so again changes nothing."""
        player = cast(User, request.user)
        finish_lesson(player, find_lesson(lesson), server_time.now())
        return Response(course_json(player))
