"""A review belongs to its game, and goes wherever that does."""

from datetime import datetime
from typing import TypedDict

from accounts.lifecycle import RowKeeper
from accounts.models import User
from game.play.deals.guard import guard_on_game
from game.play.log.store import read_ledgers
from game.reviews.models import Review
from game.reviews.presentation import ReviewJson, review_json


class ReviewsExport(TypedDict):
    reviews: list[ReviewJson]


class Keeper(RowKeeper):
    tables = {Review: "reviews"}

    def export(self, player: User, now: datetime) -> ReviewsExport:
        games = player.games.filter(review__isnull=False).select_related("review")
        return {
            "reviews": [
                review_json(ledger.game.review, ledger)
                for ledger in read_ledgers(games)
                if not guard_on_game(ledger, player, now)
            ]
        }
