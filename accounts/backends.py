from typing import Any

from django.contrib.auth.backends import AllowAllUsersModelBackend, ModelBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.spelling import name_key
from common.api.limits import Limit, spend


class BannedError(ValidationError):
    """A form that signs people in shows it as its own error."""

    def __init__(self) -> None:
        super().__init__("This account is banned. Whoever runs this server can lift the ban.")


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
            spend(Limit.PASSWORDS, request, name_key(username or ""))
        # The password comes first, so that only an account's owner learns of its ban.
        account = AllowAllUsersModelBackend().authenticate(request, username, password, **kwargs)
        if account and not account.is_active:
            raise BannedError
        return account
