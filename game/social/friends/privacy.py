"""What a player keeps from others."""

from typing import TypedDict

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from game.social.models import Privacy


class PrivacyJson(TypedDict):
    hide_presence: bool
    refuse_strangers: bool


def privacy_json(player: User) -> PrivacyJson:
    privacy = Privacy.objects.filter(player=player).first() or Privacy()
    return {"hide_presence": privacy.hide_presence, "refuse_strangers": privacy.refuse_strangers}


@transaction.atomic
def change_privacy(player: User, **choices: bool) -> None:
    lock_player(player.pk)
    Privacy.objects.update_or_create(player=player, defaults=choices)
