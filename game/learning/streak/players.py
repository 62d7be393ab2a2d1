"""Rungs go with their games. The boards leave out a banned player, and list a bot apart."""

from collections.abc import Iterable
from datetime import datetime
from typing import TypedDict

from accounts.lifecycle import MergeNote, RowKeeper
from accounts.models import User
from game.engine.variants import RULE_SETS
from game.learning.streak.counting import recount
from game.learning.streak.merging import merge_ladders, merge_notes
from game.learning.streak.models import Ladder, Rung
from game.learning.streak.presentation import WinStreakJson, win_streak_json
from game.play.models import Status


class WinStreaksExport(TypedDict):
    win_streaks: list[WinStreakJson]


class Keeper(RowKeeper):
    tables = {Ladder: "win_streaks", Rung: "win_streaks"}

    def preview_merge(self, guest: User, account: User) -> Iterable[MergeNote]:
        return merge_notes(guest, account)

    def merge(self, guest: User, account: User) -> None:
        merge_ladders(guest, account)

    def follow_step(self, player: User) -> bool:
        """Becoming a bot clears a player's flags."""
        uncounted = Rung.objects.filter(player=player, streak=None)
        cleared = uncounted.filter(game__status=Status.WON, game__flag_reason="")
        if rung := cleared.order_by("step").first():
            recount([rung])
        return rung is not None

    def export(self, player: User, now: datetime) -> WinStreaksExport:
        keys = player.ladders.order_by("rules_key").values_list("rules_key", flat=True)
        return {"win_streaks": [win_streak_json(player, RULE_SETS[key]) for key in keys]}
