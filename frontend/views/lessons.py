from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from game.learning.lessons.api import lesson_json
from game.learning.lessons.course import LESSONS, lesson_after
from game.learning.lessons.progress import course_json

# Where the last lesson leads.
FIRST_DEAL = "/play?mode=practice&grade=1"


@require_safe
def course(request: HttpRequest) -> HttpResponse:
    shown = course_json(player_of(request))
    finished = sum(bool(row["finished_at"]) for row in shown["results"])
    context = {**shown, "finished": finished, "first_deal": FIRST_DEAL}
    return render(request, "lessons/course.html", context)


@require_safe
@ensure_csrf_cookie
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    context = {
        "lesson": lesson_json(slug),
        "number": list(LESSONS).index(slug) + 1,
        "count": len(LESSONS),
        "following": lesson_after(slug),
        "first_deal": FIRST_DEAL,
    }
    return render(request, "lessons/lesson.html", context)
