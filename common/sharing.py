"""What everyone sees is worked out once, and reused for a moment."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from common import server_time

# For `config/shared_pages.py`. A CDN would act on `s-maxage`, and some ignore `Vary: Cookie`.
SHARED_HEADER = "x-shared-with"
NOBODIES, EVERYONE = "nobodies", "everyone"

Figures = TypeVar("Figures")
Response = TypeVar("Response", bound=HttpResponseBase)


def shared(response: Response, request: HttpRequest) -> Response:
    """Lets a visitor who is nobody pass their page on to the next. It must ask no guard."""
    if not request.user.is_authenticated:
        response[SHARED_HEADER] = NOBODIES
    return response


def shared_with_everyone(response: Response) -> Response:
    """For a view that never looks at who is asking."""
    response[SHARED_HEADER] = EVERYONE
    return response


class Recent:
    """One reading of something that every viewer's page shows."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._key: object = None
        self._figures: Any = None
        self._read_at = 0.0

    def get(self, key: object, read: Callable[[], Figures]) -> Figures:
        """`key` says what the figures are of, such as which day."""
        with self._lock:
            now = server_time.uptime()
            if key != self._key or not 0 <= now - self._read_at < settings.SHARED_SECONDS:
                self._figures, self._key, self._read_at = read(), key, now
            return self._figures
