"""Who may follow a race. An unlisted room's is for its racers and the room's members."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from common.refusals import NotFoundError
from game.live.feed import ViewerId
from game.play.deals.guard import Sight
from game.play.models import Game, Status
from game.races.core.running import current_race
from game.races.models import Member, Race


def sights(race: Race, viewers: Collection[ViewerId]) -> dict[ViewerId, Sight]:
    """`BOARDS` is what a room allows past the guard on its own deal."""
    if not (race.private or race.room_id) or not viewers:
        return dict.fromkeys(viewers, Sight.PROGRESS)
    players = set(viewers) - {None}
    statuses: dict[ViewerId, str] = dict(
        race.games.filter(player__in=players).values_list("player", "status")
    )
    members = Member.objects.filter(room=race.room_id, player__in=players)
    insiders = {*statuses, *members.values_list("player", flat=True)}

    def sight(viewer: ViewerId) -> Sight:
        if race.private and viewer not in insiders:
            return Sight.NOTHING
        status = statuses.get(viewer)
        is_watching = race.open_boards and status != Status.PLAYING
        is_shown = not race.daily_id and (is_watching or status == Status.WON)
        return Sight.BOARDS if is_shown else Sight.PROGRESS

    return {viewer: sight(viewer) for viewer in viewers}


def sight_of(race: Race, viewer: User | None) -> Sight:
    viewer_id = viewer.pk if viewer else None
    return sights(race, [viewer_id])[viewer_id]


def sight_of_seat(game: Game, viewer: User | None, **_: Any) -> Sight:
    race = Race.objects.filter(seats=game.pk).first()
    return sight_of(race, viewer) if race else Sight.NOTHING


def race_for(viewer: User | None, race_id: str, now: datetime) -> Race:
    race = current_race(race_id, now)
    if not sight_of(race, viewer):
        raise NotFoundError("race")
    return race


def games_of_race(viewer: User | None, race_id: str, now: datetime, **_: Any) -> QuerySet[Game]:
    return race_for(viewer, race_id, now).games
