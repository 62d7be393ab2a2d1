"""API tokens, which are stored hashed."""

from knox import auth
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import User


def issue_token(user: User) -> str:
    _, token = AuthToken.objects.create(user)
    return str(token)


class TokenAuthentication(auth.TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> tuple[User, AuthToken]:
        # Knox would crash on bytes that are not text.
        if not token.isalnum():
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)
