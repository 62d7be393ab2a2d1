"""A moderator may see a case from an open daily, at the price of their own attempt at it."""

from datetime import datetime

from django.db import transaction

from accounts.models import User
from common.refusals import RefusalError
from game.moderation.models import Case
from game.play.deals.guard import guarded_from
from game.play.models import Game
from game.play.starting import GameRequest
from game.play.verification.rulings import give_up
from game.races.dailies.schedule import enter_daily
from game.races.models import Kind, Race


def daily_in_the_way(game: Game, viewer: User | None, now: datetime) -> Race | None:
    """The daily whose guard keeps a moderator from this game, if the game has a case."""
    if not (viewer and viewer.has_perm("moderation.view_case") and hasattr(game, "case")):
        return None
    begun = Race.objects.filter(kind=Kind.DAILY, starts_at__lte=now)
    return begun.filter(deal__in=guarded_from(viewer, game.deal, now)).first()


@transaction.atomic
def give_up_to_watch(case: Case, moderator: User, now: datetime) -> None:
    if daily := daily_in_the_way(case.game, moderator, now):
        attempt = enter_daily(GameRequest(moderator, now), daily).game
        if not give_up(attempt, now):
            message = "Your own win in this daily is still being verified, or was removed."
            raise RefusalError("own_win", message, status=409)
