"""What everyone sees is worked out once, and reused for a moment."""

from collections.abc import Callable, Hashable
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
    """The latest readings of something that is the same on every viewer's page."""

    def __init__(self, times_as_long: int = 1) -> None:
        self._times_as_long = times_as_long
        self._readings: dict[Hashable, tuple[float, Any]] = {}

    def get(self, key: Hashable, read: Callable[[], Figures]) -> Figures:
        now = server_time.uptime()
        # A new dict each time, since other threads may be reading the last.
        self._readings = fresh = {
            known: reading
            for known, reading in list(self._readings.items())
            if 0 <= now - reading[0] < settings.SHARED_SECONDS * self._times_as_long
        }
        if key not in fresh:
            self._readings[key] = fresh[key] = now, read()
        return fresh[key][1]
