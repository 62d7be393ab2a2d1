"""The WebSocket routes."""

from typing import Any, cast

from channels.routing import URLRouter
from django.urls import path, re_path

from events.socket import EventSocket
from game.live.socket import Socket
from game.races.core.sockets import BoardsSocket, RaceSocket
from game.races.quick.socket import QueueSocket
from game.races.rooms.socket import RoomSocket
from game.social.inbox.socket import InboxSocket
from game.tournaments.api.sockets import TournamentGameSocket, TournamentSocket
from leaderboards.consumers import LeaderboardSocket

_SOCKETS: dict[str, Any] = {
    "ws/games/<slug:game_id>": TournamentGameSocket,
    "ws/races/<slug:race_id>": RaceSocket,
    "ws/races/<slug:race_id>/boards": BoardsSocket,
    "ws/rooms/<slug:code>": RoomSocket,
    "ws/quick-race": QueueSocket,
    "ws/me": InboxSocket,
    "ws/tournaments/<slug:tournament_id>": TournamentSocket,
    "ws/leaderboards": LeaderboardSocket,
    "ws/events": EventSocket,
}
_ROUTES: list[Any] = [path(route, socket.as_asgi()) for route, socket in _SOCKETS.items()]

sockets = URLRouter([*_ROUTES, re_path("", cast(Any, Socket.as_asgi()))])
