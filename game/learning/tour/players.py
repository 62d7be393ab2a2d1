"""A map follows its games, through a merge and a deletion. Of two bookmarks the further stands."""

from datetime import datetime
from typing import Any, TypedDict

from django.db.models import QuerySet

from accounts.lifecycle import RowKeeper
from accounts.models import User
from game.engine.variants import RULE_SETS
from game.learning.tour.bookmarks import merge_bookmarks
from game.learning.tour.models import Bookmark, Go
from game.learning.tour.presentation import TourJson, tour_json


class ToursExport(TypedDict):
    tours: list[TourJson]


class Keeper(RowKeeper):
    tables = {Go: "tours", Bookmark: "tours"}

    def achievements(self) -> list[QuerySet[Any]]:
        return [Bookmark.objects.all()]

    def merge(self, guest: User, account: User) -> None:
        merge_bookmarks(guest, account)

    def export(self, player: User, now: datetime) -> ToursExport:
        played = Go.objects.filter(player=player).values_list("rules_key", flat=True)
        marked = Bookmark.objects.filter(player=player).values_list("rules_key", flat=True)
        begun = sorted(played.union(marked))
        return {"tours": [tour_json(player, RULE_SETS[key]) for key in begun]}
