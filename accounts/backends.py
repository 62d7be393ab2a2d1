from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from config.api.limits import Limit, spend


class LimitedBackend(ModelBackend):
    """Every way of signing in comes through here: the API, the sign-in page and the admin."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Any:
        if request is not None:
            spend(Limit.SIGN_INS, request)
            spend(Limit.PASSWORDS, request, username or "")
        return super().authenticate(request, username, password, **kwargs)
