"""Events as the API and the socket show them. They name no deal, so all callers get the same."""

from typing import Any, cast

from msgspec import Struct

from accounts.models import Fate, User
from common.api.shapes import Day, Moment
from events.dailies import leading_game
from events.models import Event, EventType
from game.play.models import Game, Origin
from game.play.terms import Mode
from game.races.dailies.schedule import utc_day
from game.races.models import Race
from leaderboards.records import Figure


class WinJson(Struct):
    """`rules` is the rule set's key. `race` is null for an unlisted room's."""

    game: str
    player: str
    username: str
    bot: bool
    mode: Mode
    origin: Origin
    rules: str
    day: Day
    race: str | None
    stars: int
    time_ms: int | None
    moves: int


class _Won(WinJson):
    id: int
    at: Moment


class WinEvent(_Won, tag=EventType.WIN.value):
    """A win was verified, or cleared."""


class LeaderEvent(_Won, tag=EventType.LEADER.value):
    """A daily's board has a new first row."""


class RecordEvent(_Won, tag=EventType.RECORD.value):
    """The server's best under these rules. `figure` names the field that is the record."""

    figure: Figure


class DailyClosedEvent(Struct, tag=EventType.DAILY_CLOSED.value):
    """Its last win has been verified."""

    id: int
    at: Moment
    race: str
    rules: str
    day: Day
    winner: WinJson | None


# Structs, since the schema can tell those apart in a union. A tag is sent as `type`.
EventJson = WinEvent | LeaderEvent | RecordEvent | DailyClosedEvent


def event_json(event: Event) -> dict[str, Any]:
    """In the shape of `EventJson`."""
    heading = {"id": event.pk, "type": event.type, "at": event.at.isoformat()}
    if event.type == EventType.DAILY_CLOSED:
        return heading | _closing(cast(Race, event.daily))
    figure = {"figure": event.figure} if event.figure else {}
    return heading | figure | _win_json(cast(Game, event.game))


def _closing(daily: Race) -> dict[str, Any]:
    day = utc_day(daily.starts_at)
    winners = Game.objects.filter(pk=leading_game(daily.rules, day))
    winner = winners.select_related("deal", "player__backlog__heir").first()
    return {
        "race": daily.pk,
        "rules": daily.rules_key,
        "day": day.isoformat(),
        "winner": winner and _win_json(winner),
    }


def _win_json(game: Game) -> dict[str, Any]:
    player = _owner(game)
    return {
        "game": game.pk,
        "player": player.public_id,
        "username": player.username,
        "bot": player.is_bot,
        "mode": game.terms.mode,
        "origin": Origin(game.origin),
        "rules": game.deal.rules_key,
        "day": game.day.isoformat(),
        "race": None if game.private else game.terms.race_named_by(game.race_id),
        "stars": game.stars or 0,
        "time_ms": game.ranked_time_ms,
        "moves": game.moves,
    }


def _owner(game: Game) -> User:
    """A guest's game may still be on its way to their account."""
    player = game.player
    return (player.backlog.heir or player) if player.fate == Fate.MERGED else player
