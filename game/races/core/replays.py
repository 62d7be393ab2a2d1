"""A finished race's leading runs, to be played on one clock."""

from datetime import datetime
from typing import TypedDict

from accounts.models import User
from common.refusals import RefusalError
from game.play.api.presentation import ReplayJson, shown_replay_json
from game.play.deals.guard import require_unguarded
from game.play.log.ledger import Ledger
from game.play.log.remembered import latest_ledger
from game.races.core.standings import StandingRow, read_standings
from game.races.models import Phase, Race

MOST_RUNS = 4


class PlacedRun(TypedDict):
    """`nickname` is what a room calls its player."""

    rank: int
    nickname: str | None
    replay: ReplayJson


class RaceReplaysJson(TypedDict):
    """In the race's order. The caller's own run takes the last place if it is not a leader's."""

    race: str
    runs: list[PlacedRun]


def race_replays_json(race: Race, viewer: User | None, now: datetime) -> RaceReplaysJson:
    """For a viewer who may follow the race."""
    if race.phase(now) != Phase.FINISHED:
        raise RefusalError("race_under_way", "A race is replayed once it is over.", status=409)
    # A room's go at the daily ends long before the daily does.
    require_unguarded(race.deal, viewer, now)
    standings = read_standings(race, [viewer.pk] if viewer else [], now)
    rows = list(filter(_is_shown, standings.shared["rows"]))[:MOST_RUNS]
    own = standings.own_rows.get(viewer.pk) if viewer else None
    if own and _is_shown(own) and own not in rows:
        rows = [*rows[: MOST_RUNS - 1], own]
    # A room's standings do not tell of a daily that was won, and flagged, after its race.
    runs = [(row, latest_ledger(row["game"])) for row in rows]
    return {
        "race": race.pk,
        "runs": [_placed(row, run) for row, run in runs if not run.game.flagged],
    }


def _is_shown(row: StandingRow) -> bool:
    return row["moves"] > 0 and not row["flagged"]


def _placed(row: StandingRow, run: Ledger) -> PlacedRun:
    replay = shown_replay_json(run, guarded=False)
    return {"rank": row["rank"], "nickname": row["nickname"], "replay": replay}
