"""Links that let someone choose a new password. Each works once, and for a limited time."""

import logging

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from rest_framework.request import Request

from accounts.emails import LINK_HOURS, can_send_mail
from accounts.locks import lock_player
from accounts.managing import change_password
from accounts.models import User
from common.api.limits import Limit, spend
from common.refusals import RefusalError

logger = logging.getLogger(__name__)


def reset_link(account: User) -> str:
    """Only a path, if the server does not know its public address."""
    code = f"{account.pk}-{default_token_generator.make_token(account)}"
    return f"{settings.PUBLIC_URL}/reset/{code}"


def mail_reset_links(request: HttpRequest | Request, email: str) -> None:
    """Answers alike whether or not any account has that address."""
    if not can_send_mail():
        message = "This server sends no email. Ask whoever runs it for a link to reset a password."
        raise RefusalError("no_mail", message, status=409)
    spend(Limit.SIGN_INS, request)
    spend(Limit.RESETS, request, email)
    accounts = User.objects.with_email(email).filter(is_active=True).order_by("pk")
    if not accounts:
        return
    links = {account.username: reset_link(account) for account in accounts}
    body = render_to_string("accounts/reset_email.txt", {"links": links, "hours": LINK_HOURS})
    try:
        send_mail(f"Reset your {settings.SITE_NAME} password", body, None, [accounts[0].email])
    except OSError as error:
        logger.error("Could not send a password reset: %r", error)


def account_to_reset(code: str) -> User | None:
    account_id, _, token = code.partition("-")
    if not (account_id.isascii() and account_id.isdigit()) or len(account_id) > 18:
        return None
    account = User.objects.filter(pk=account_id, is_guest=False, is_active=True).first()
    return account if default_token_generator.check_token(account, token) else None


@transaction.atomic
def reset_password(code: str, new_password: str) -> User:
    if found := account_to_reset(code):
        lock_player(found.pk)
    # Again under the lock, as the link may just have been used.
    account = account_to_reset(code)
    if account is None:
        raise ValidationError({"code": "That link has expired, or has been used."})
    # Whoever had the old password may have made personal tokens.
    change_password(account, new_password, revoke_tokens=True)
    return account
