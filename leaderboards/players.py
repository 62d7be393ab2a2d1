"""The boards' rows are derived from games, and are rebuilt whenever those are amended."""

from datetime import datetime
from typing import TypedDict

from accounts.lifecycle import RowKeeper
from accounts.models import User
from leaderboards.models import Result, Streak, Tally
from leaderboards.profiles import ProfileJson, profile_json
from leaderboards.recording import announce_boards


class ProfileExport(TypedDict):
    profile: ProfileJson


class Keeper(RowKeeper):
    tables = {Result: "games", Tally: "profile", Streak: "profile"}

    def delete(self, player: User) -> None:
        announce_boards(set(player.results.values_list("rules_key", flat=True)))

    def export(self, player: User, now: datetime) -> ProfileExport:
        return {"profile": profile_json(player, now)}
