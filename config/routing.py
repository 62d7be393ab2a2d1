"""The WebSocket routes."""

from typing import Any, cast

from channels.routing import URLRouter
from django.urls import path, re_path

from game.play.live.socket import Socket
from game.races.consumers import BoardsSocket, QueueSocket, RaceSocket, RacingGameSocket, RoomSocket
from leaderboards.consumers import LeaderboardSocket

_ROUTES = [
    path("ws/games/<slug:game_id>", RacingGameSocket.as_asgi()),
    path("ws/races/<slug:race_id>", RaceSocket.as_asgi()),
    path("ws/races/<slug:race_id>/boards", BoardsSocket.as_asgi()),
    path("ws/rooms/<slug:code>", RoomSocket.as_asgi()),
    path("ws/quick-race", QueueSocket.as_asgi()),
    path("ws/leaderboards", LeaderboardSocket.as_asgi()),
    re_path("", Socket.as_asgi()),
]

sockets = URLRouter(cast(Any, _ROUTES))
