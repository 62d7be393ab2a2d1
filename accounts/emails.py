"""An account's address. It takes effect only once its owner has shown that they read its mail."""

import logging
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from rest_framework.request import Request

from accounts.locks import lock_player
from accounts.models import User
from common.api.limits import Limit, spend
from common.refusals import UnavailableError

logger = logging.getLogger(__name__)

LINK_HOURS = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT) // timedelta(hours=1)


class MailFailedError(UnavailableError):
    retry_after = 60

    def __init__(self) -> None:
        super().__init__("mail_failed", "The server could not send mail. Try again later.")


class _Codes(PasswordResetTokenGenerator):
    key_salt = "accounts.emails"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{user.pk} {user.password} {timestamp} {user.unconfirmed_email}"


_codes = _Codes()


def can_send_mail() -> bool:
    # A link is never built from a request's Host header, so mail needs the public address too.
    return bool(settings.EMAIL_URL and settings.PUBLIC_URL)


def change_email(request: HttpRequest | Request, account: User, email: str) -> None:
    """A new address waits, and resets go to the old one meanwhile. A blank one removes both."""
    email = User.objects.normalize_email(email)
    if email.lower() in ("", account.email.lower()):
        changes = {"unconfirmed_email": ""} | ({} if email else {"email": ""})
    else:
        changes = {"unconfirmed_email": email}
        if can_send_mail():
            _mail_link(request, account, email)
    with transaction.atomic():
        lock_player(account.pk)
        User.objects.filter(pk=account.pk).update(**changes)
    account.refresh_from_db(fields=["email", "unconfirmed_email"])


def confirmation_code(account: User, email: str) -> str:
    return _codes.make_token(
        User(pk=account.pk, password=account.password, unconfirmed_email=email)
    )


def confirms(code: str, account: User) -> bool:
    return bool(account.unconfirmed_email) and _codes.check_token(account, code)


@transaction.atomic
def confirm_email(account: User, code: str) -> User:
    """Only for the account itself. After a typing slip, the link is in a stranger's hands."""
    account = lock_player(account.pk)
    if not confirms(code, account):
        raise ValidationError({"code": "That link has expired, has been used, or is not yours."})
    account.email, account.unconfirmed_email = account.unconfirmed_email, ""
    account.save(update_fields=["email", "unconfirmed_email"])
    return account


def _mail_link(request: HttpRequest | Request, account: User, email: str) -> None:
    # Neither may one account write to many people, nor many accounts to one.
    for name in (account.public_id, email):
        spend(Limit.CONFIRMATIONS, request, name)
    link = f"{settings.PUBLIC_URL}/account/email/{confirmation_code(account, email)}"
    facts = {"name": account.username, "link": link, "hours": LINK_HOURS}
    body = render_to_string("accounts/confirmation_email.txt", facts)
    try:
        send_mail(f"Confirm your address for {settings.SITE_NAME}", body, None, [email])
    except (SMTPRecipientsRefused, ValueError):
        raise ValidationError({"email": "Mail cannot be sent to that address."}) from None
    except OSError as error:
        logger.error("Could not send a link to confirm an address: %r", error)
        raise MailFailedError from None
