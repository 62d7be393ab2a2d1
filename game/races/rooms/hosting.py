"""What a room's host can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from accounts.models import User
from common.refusals import RefusalError
from game.engine.rules import Rules
from game.races.core.running import cut_short
from game.races.dailies.schedule import require_difficulty
from game.races.rooms.lobby import Lobby
from game.races.rooms.membership import unseat
from game.races.rooms.presence import changing
from game.races.rooms.racing import current_lobby

# The other settings are those of a race, and so wait for its end.
_ANY_TIME = {"name", "locked"}


def configure_room(
    code: str, player: User, now: datetime, rules: Rules | None = None, **settings: Any
) -> None:
    """Changes what is given. Nobody stays ready for a game that they did not agree to."""
    with _hosting(code, player, now) as lobby:
        if rules or settings.keys() - _ANY_TIME:
            lobby.require_no_race()
        room = lobby.room
        agreed = room.rules_key, room.daily
        room.rules_key = rules.key if rules else room.rules_key
        vars(room).update(settings)
        if room.daily:
            require_difficulty(room.rules)
        room.save()
        if agreed != (room.rules_key, room.daily):
            room.members.update(ready=False)


def remove_member(code: str, player: User, now: datetime, username: str) -> None:
    with _hosting(code, player, now) as lobby:
        member = lobby.member_named(username)
        if member in (lobby.host, lobby.owner):
            raise RefusalError("is_the_host", "A room's host cannot be removed.", status=409)
        lobby.room.removed.add(member.player)
        unseat(member, lobby)


def hand_over(code: str, player: User, now: datetime, username: str) -> None:
    with _hosting(code, player, now) as lobby:
        lobby.require_owner(player)
        heir = lobby.member_named(username)
        lobby.room.members.update(appointed=False)
        lobby.room.members.filter(pk=heir.pk).update(appointed=True)


def end_race(code: str, player: User, now: datetime) -> None:
    with _hosting(code, player, now) as lobby:
        if not (lobby.race and lobby.is_racing):
            raise RefusalError("no_race", "The room has no race under way.", status=409)
        if not lobby.can_be_ended:
            message = "A race can be ended once somebody has won its deal."
            raise RefusalError("nobody_finished", message, status=409)
        cut_short(lobby.race, now)


def reset_score(code: str, player: User, now: datetime) -> None:
    with _hosting(code, player, now) as lobby:
        lobby.require_owner(player)
        lobby.room.score_reset_at = now
        lobby.room.save(update_fields=["score_reset_at"])


@contextmanager
def _hosting(code: str, player: User, now: datetime) -> Iterator[Lobby]:
    # An owner who has just come back hosts again first.
    current_lobby(code, now, [player.pk])
    with changing(code, now) as lobby:
        lobby.require_host(player)
        yield lobby
