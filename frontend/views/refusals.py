"""Shows what the service turns down as a page, in the words that the API uses."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import as_serializer_error

from config.api.middleware import refusal_response
from config.api.refusals import RefusalError
from game.engine.errors import EngineError

View = Callable[..., HttpResponse]

REFUSALS = (RefusalError, EngineError, ValidationError)


def as_refusal(error: RefusalError | EngineError | ValidationError) -> RefusalError:
    if isinstance(error, ValidationError):
        fields = as_serializer_error(error).items()
        sentences = (f"{name.capitalize()}: {' '.join(faults)}" for name, faults in fields)
        return RefusalError("invalid", " ".join(sentences))
    return error if isinstance(error, RefusalError) else RefusalError(error.code, error.message)


def explaining_refusals(view: View) -> View:
    @wraps(view)
    def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except REFUSALS as error:
            return refusal_response(request, as_refusal(error))

    return explained
