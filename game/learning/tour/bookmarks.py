"""Every change to a bookmark. A win needs none, since a bookmark passes over the deals won."""

from django.db import transaction

from accounts.locks import lock_player
from accounts.models import User
from game.engine.rules import Rules
from game.learning.tour.models import Bookmark


@transaction.atomic
def move_bookmark(
    player: User, rules: Rules, number: int, won_before: bool = False, only_forward: bool = False
) -> None:
    lock_player(player.pk)
    bookmark, _ = Bookmark.objects.get_or_create(player=player, rules_key=rules.key)
    if only_forward and number < bookmark.number:
        return
    bookmark.number = number
    bookmark.start = number if won_before else min(bookmark.start, number)
    bookmark.save()


def merge_bookmarks(guest: User, account: User) -> None:
    """The further of two stands. The caller holds the locks of both."""
    for brought in Bookmark.objects.filter(player=guest):
        own, _ = Bookmark.objects.get_or_create(player=account, rules_key=brought.rules_key)
        own.number, own.start = max(own.number, brought.number), max(own.start, brought.start)
        own.save()
