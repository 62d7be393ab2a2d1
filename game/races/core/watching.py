"""What spectators get: the races under way, and a race's boards, within the guard."""

from collections.abc import Collection
from datetime import datetime
from typing import TypedDict

from django.db.models import Count

from game.engine.board import BoardJson
from game.live.feed import ViewerId
from game.play.deals.guard import Sight, guard_of, kept_from
from game.play.log.ledger import Ledger
from game.play.log.remembered import latest_ledger
from game.play.models import Status
from game.races.core.audience import sights
from game.races.core.orders import leading, leading_each
from game.races.core.presentation import RaceSummary, race_summary
from game.races.core.running import races_under_way
from game.races.core.standings import playing_now
from game.races.models import Phase, Race

MOST_BOARDS = 12
MOST_LISTED = 50
NAMES_LISTED = 4
_CLOSED = "In this room, the boards open when the race ends, and to a racer who has won."


class RacerBoard(TypedDict):
    game: str
    player: str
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
    listed = races_under_way().filter(private=False, closes_at__gt=now)
    shown = Race.objects.filter(pk__in=listed.order_by("-starts_at")[:MOST_LISTED])
    latest = list(shown.annotate(players=Count("seats")).order_by("-starts_at"))
    leaders = _leaders(latest)
    return {
        "races": [
            {**race_summary(race, now), "players": race.players, "leaders": leaders[race.pk]}
            for race in latest
        ]
    }


class Gallery:
    """The boards of one race. Between readings, it replays only the actions that are new."""

    def __init__(self) -> None:
        self._shown: dict[str, Ledger] = {}

    def read(
        self, race: Race, viewers: Collection[ViewerId], now: datetime
    ) -> dict[ViewerId, BoardsJson]:
        reasons = kept_from(race.deal, viewers, now)
        if reasons and guard_of(race.deal).opens_to_watchers:
            shown = sights(race, viewers)
            reasons = {viewer: _CLOSED for viewer in reasons if shown[viewer] < Sight.BOARDS}
        if race.phase(now) == Phase.COUNTDOWN:
            reasons = dict.fromkeys(viewers, "The boards show at the start signal.")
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
        games = leading(race)
        listed = ("pk", "seq", "player__public_id", "player__username")
        racers = list(games.filter(playing_now(now)).values_list(*listed)[:MOST_BOARDS])
        others = games.exclude(pk__in=[game_id for game_id, *_ in racers])
        if not race.terms.live:
            others = others.filter(status=Status.WON)
        racers += others.values_list(*listed)[: MOST_BOARDS - len(racers)]
        self._shown = {game_id: self._ledger(game_id, seq) for game_id, seq, *_ in racers}
        return [_racer_board(self._shown[game_id], *named) for game_id, _, *named in racers]

    def _ledger(self, game_id: str, seq: int) -> Ledger:
        shown = self._shown.get(game_id)
        return shown if shown and shown.seq == seq else latest_ledger(game_id, shown)


def _racer_board(ledger: Ledger, player: str, username: str) -> RacerBoard:
    board = ledger.state.board.to_json()
    return {
        "game": ledger.game.pk,
        "player": player,
        "username": username,
        "seq": ledger.seq,
        "board": board,
    }


def _leaders(races: Collection[Race]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {race.pk: [] for race in races}
    for kind in {race.kind for race in races}:
        leaders = leading_each([race for race in races if race.kind == kind], kind, NAMES_LISTED)
        for race_id, name in leaders.values_list("seat__race", "player__username"):
            names[race_id].append(name)
    return names
