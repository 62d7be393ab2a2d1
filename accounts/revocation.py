"""Sends `access_revoked` for the ways of losing access that do not pass through our own code."""

from typing import Any

from django.contrib.auth import user_logged_out
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.http import HttpRequest
from knox.models import AuthToken

from accounts.guest_cookies import drop_guest_cookie
from accounts.models import User
from accounts.signals import access_revoked


@receiver(user_logged_out)
def _signed_out(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user is not None:
        # Django ends the session only after this, by when a socket may have checked it.
        request.session.flush()
        if user.is_guest:
            User.objects.filter(pk=user.pk).update(key_digest=None)
            drop_guest_cookie(request)
        access_revoked.send(User, player_id=user.pk)


@receiver(post_delete, sender=AuthToken)
def _token_deleted(instance: AuthToken, **signal: Any) -> None:
    access_revoked.send(User, player_id=instance.user_id)


@receiver(post_save, sender=User)
def _player_saved(instance: User, **signal: Any) -> None:
    if not instance.is_active:
        access_revoked.send(User, player_id=instance.pk)
