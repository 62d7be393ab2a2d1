from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]


def rolling_session(get_response: Handler) -> Handler:
    """Renews a session on its first use each day, so a regular guest is never forgotten."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        today = timezone.now().date().isoformat()
        session = request.session
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware
