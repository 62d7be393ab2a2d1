"""A review or a GIF belongs to its game, and goes wherever that does."""

from collections.abc import Iterator
from datetime import datetime
from typing import TypedDict

from accounts.lifecycle import RowKeeper
from accounts.models import User
from common.batches import in_batches
from game.play.deals.guard import guard_on_game
from game.play.histories import in_steps
from game.play.log.store import read_ledgers
from game.play.models import Game
from game.reviews.models import Animation, Review
from game.reviews.presentation import ReviewJson, review_json

# In actions.
_REPLAYED_TOGETHER = 400


class ReviewsExport(TypedDict):
    reviews: Iterator[list[ReviewJson]]


class Keeper(RowKeeper):
    tables = {Review: "reviews", Animation: None}

    def export(self, player: User, now: datetime) -> ReviewsExport:
        return {"reviews": _exported_reviews(player, now)}


def _exported_reviews(player: User, now: datetime) -> Iterator[list[ReviewJson]]:
    reviewed = player.games.filter(review__isnull=False)
    for batch in in_batches(reviewed, ("active_at", "pk")):
        for step in in_steps(batch, _REPLAYED_TOGETHER):
            games = Game.objects.filter(pk__in=[game.pk for game in step]).select_related("review")
            yield [
                review_json(ledger.game.review, ledger)
                for ledger in read_ledgers(games)
                if not guard_on_game(ledger, player, now)
            ]
