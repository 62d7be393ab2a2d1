"""What spectators get: the races under way, and a race's boards, within the guard."""

from collections.abc import Collection
from datetime import datetime
from typing import TypedDict

from django.db.models import Count, Q

from game.engine.board import BoardJson
from game.play.guard import ViewerId, kept_from
from game.play.models import Status
from game.play.store import read_ledger
from game.races.models import Kind, Race
from game.races.presentation import RaceSummary, race_summary
from game.races.running import races_under_way
from game.races.standings import ORDER, contenders, playing_now

MOST_BOARDS = 12
MOST_LISTED = 50
NAMES_LISTED = 4


class RacerBoard(TypedDict):
    game: str
    username: str
    seq: int
    board: BoardJson


class BoardsJson(TypedDict):
    """While the guard applies to the caller, `guarded` says why and there are no boards."""

    race: str
    guarded: str | None
    boards: list[RacerBoard]


class ListedRace(RaceSummary):
    players: int
    leaders: list[str]


class UnderWayJson(TypedDict):
    races: list[ListedRace]


def under_way_json(now: datetime) -> UnderWayJson:
    """The latest quick races and listed rooms' races. No room's code is given away."""
    listed = races_under_way().filter(Q(kind=Kind.QUICK) | Q(room__listed=True), closes_at__gt=now)
    latest = listed.annotate(players=Count("seats")).order_by("-starts_at")[:MOST_LISTED]
    return {
        "races": [
            {**race_summary(race, now), "players": race.players, "leaders": _leaders(race)}
            for race in latest
        ]
    }


class Gallery:
    """The boards of one race. Between readings, it replays only the games that have moved."""

    def __init__(self) -> None:
        self._shown: dict[str, RacerBoard] = {}

    def read(
        self, race: Race, viewers: Collection[ViewerId], now: datetime
    ) -> dict[ViewerId, BoardsJson]:
        reasons = kept_from(race.deal, viewers, now)
        if now < race.starts_at:
            reasons = dict.fromkeys(viewers, "The boards show at the start signal.") | reasons
        boards = self._boards(race, now) if len(reasons) < len(viewers) else []
        return {
            viewer: {
                "race": race.pk,
                "guarded": reasons.get(viewer),
                "boards": [] if viewer in reasons else boards,
            }
            for viewer in viewers
        }

    def _boards(self, race: Race, now: datetime) -> list[RacerBoard]:
        """The leaders'. In a field too large to show whole, those still playing come first."""
        games = contenders(race).filter(started_at__lte=now).order_by(*ORDER)
        seqs = dict(games.filter(playing_now(now)).values_list("pk", "seq")[:MOST_BOARDS])
        others = games.exclude(pk__in=list(seqs))
        if race.kind == Kind.DAILY:
            others = others.filter(status=Status.WON)
        seqs |= dict(others.values_list("pk", "seq")[: MOST_BOARDS - len(seqs)])
        self._shown = {game_id: self._board(game_id, seq) for game_id, seq in seqs.items()}
        return list(self._shown.values())

    def _board(self, game_id: str, seq: int) -> RacerBoard:
        if (shown := self._shown.get(game_id)) and shown["seq"] == seq:
            return shown
        ledger = read_ledger(game_id)
        return {
            "game": game_id,
            "username": ledger.game.player.username,
            "seq": ledger.seq,
            "board": ledger.state.board.to_json(),
        }


def _leaders(race: Race) -> list[str]:
    names = contenders(race).order_by(*ORDER).values_list("player__username", flat=True)
    return list(names[:NAMES_LISTED])
