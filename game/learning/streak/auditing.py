"""Checks a player's win streaks against their games."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.db import transaction

from accounts.models import User
from common.batches import in_batches
from game.learning.streak.counting import recount, refresh, standing_of, streaks_after
from game.learning.streak.models import Ladder, Rung


def audit_ladders(player: User, repair: bool) -> list[str]:
    """The rule sets whose ladders are wrong. With `repair`, they are then put right."""
    wrong = set()
    for rung in _miscounted(player):
        wrong.add(rung.rules_key)
        if repair:
            with transaction.atomic():
                recount([rung])
    for key in player.ladders.values_list("rules_key", flat=True):
        with transaction.atomic():
            for ladder in Ladder.objects.select_for_update().filter(player=player, rules_key=key):
                if any(getattr(ladder, name) != due for name, due in standing_of(ladder).items()):
                    wrong.add(key)
                    if repair:
                        refresh(ladder)
    return sorted(wrong)


def _miscounted(player: User) -> Iterator[Rung]:
    theirs = Rung.objects.filter(player=player).select_related("game")
    rungs = (rung for batch in in_batches(theirs, ("line", "step")) for rung in batch)
    for _, line in groupby(rungs, attrgetter("line")):
        yield from (rung for rung, streak in streaks_after(line) if streak != rung.streak)
