"""All that the server holds about a player, as one document."""

from collections.abc import Iterator
from datetime import datetime
from typing import TypedDict

from django.db.models import Prefetch

from accounts.managing_api import AccountJson, account_json
from accounts.models import User
from accounts.tokens import personal_tokens
from config.api.shapes import Moment
from game.moderation.api import ReportJson
from game.moderation.models import Complaint
from game.play.ledger import Entry, Ledger
from game.play.models import LogEntry
from game.play.presentation import ReplayJson, replay_json
from leaderboards.profiles import ProfileJson, profile_json


class ExportedGame(ReplayJson):
    """A replay, which can be imported as it is."""

    started_at: Moment
    flag_reason: str | None


class ExportedRace(TypedDict):
    race: str
    rules: str
    at: Moment
    place: int
    before: int
    after: int


class ExportJson(TypedDict):
    """`tokens` holds names only: the server keeps no token in a form that could be used."""

    exported_at: Moment
    account: AccountJson
    profile: ProfileJson
    games: list[ExportedGame]
    rated_races: list[ExportedRace]
    reports: list[ReportJson]
    tokens: list[str]


def export_json(player: User, now: datetime) -> ExportJson:
    return {
        "exported_at": now.isoformat(),
        "account": account_json(player),
        "profile": profile_json(player, now),
        "games": list(_games(player, now)),
        "rated_races": [
            {
                "race": change.race_id,
                "rules": change.rules_key,
                "at": change.at.isoformat(),
                "place": change.place,
                "before": change.before,
                "after": change.after,
            }
            for change in player.rating_changes.order_by("at")
        ],
        "reports": [
            {"game": report.case_id, "reason": Complaint(report.reason), "comment": report.comment}
            for report in player.reports.order_by("made_at")
        ],
        "tokens": [token.name for token in personal_tokens(player)],
    }


def _games(player: User, now: datetime) -> Iterator[ExportedGame]:
    # A race that is still counting down has not shown its deal to anyone.
    games = player.games.filter(started_at__lte=now).select_related("deal").order_by("started_at")
    logs = Prefetch("log", LogEntry.objects.order_by("seq"))
    for game in games.prefetch_related(logs).iterator(chunk_size=100):
        ledger = Ledger.of(game, (Entry(entry.action, entry.at_ms) for entry in game.log.all()))
        yield {
            **replay_json(ledger, player, now),
            "started_at": game.started_at.isoformat(),
            "flag_reason": game.flag_reason or None,
        }
