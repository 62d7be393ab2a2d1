"""The boards' rows are derived from games, and are counted again after a change of standing."""

from datetime import datetime
from typing import TypedDict

from accounts.lifecycle import RowKeeper
from accounts.models import User
from leaderboards.models import PLAYERS_ROWS, Recount, Result, StaleAverage, Streak, Tally
from leaderboards.profiles import ProfileJson, profile_json
from leaderboards.recording import announce_boards_of
from leaderboards.recounting import begin_recount, clear_step, recount_step
from leaderboards.staleness import mark_dailies_of


class ProfileExport(TypedDict):
    profile: ProfileJson


class Keeper(RowKeeper):
    tables = {
        **dict.fromkeys((*PLAYERS_ROWS, StaleAverage, Recount)),
        **{Result: "games", Tally: "profile", Streak: "profile"},
    }

    def merge(self, guest: User, account: User) -> None:
        self.delete(guest)

    def rename(self, player: User) -> None:
        announce_boards_of(player)

    def follow(self, player: User) -> None:
        begin_recount(player)

    def follow_step(self, player: User) -> bool:
        return recount_step(player)

    def delete(self, player: User) -> None:
        mark_dailies_of(player)
        announce_boards_of(player)

    def delete_step(self, player: User) -> bool:
        return clear_step(player)

    def export(self, player: User, now: datetime) -> ProfileExport:
        return {"profile": profile_json(player, now)}
