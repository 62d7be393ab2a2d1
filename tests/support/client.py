"""A player who uses the public API of a running server."""

import json
import time

import httpx
from websockets.sync.client import connect

from tests.support.processes import eventually


class Socket:
    def __init__(self, url, headers):
        self._opening = connect(url, additional_headers=headers, proxy=None)

    def __enter__(self):
        self.connection = self._opening.__enter__()
        return self

    def __exit__(self, *error):
        self._opening.__exit__(*error)

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def next(self, *types, where=lambda frame: True, timeout=30):
        """The next frame of one of these types that passes `where`. Others are dropped."""
        deadline = time.monotonic() + timeout
        while True:
            frame = json.loads(self.connection.recv(max(deadline - time.monotonic(), 0)))
            if frame["type"] in types and where(frame):
                return frame

    def act(self, seq, action):
        self.send(type="action", seq=seq, action=action)
        return self.next("ack", "error")

    def game_when(self, status):
        return self.next("state", where=lambda frame: frame["game"]["status"] == status)["game"]


class Client:
    """Nobody, until `as_guest`."""

    def __init__(self, url, token=None):
        self.url, self.token, self.username = url, token, None

    @property
    def headers(self):
        return {"Authorization": f"Token {self.token}"} if self.token else {}

    def as_guest(self):
        guest = self.post("/auth/guest")
        self.token, self.username = guest["token"], guest["username"]
        return self

    def request(self, method, path, headers=None, **options):
        return _http.request(
            method, f"{self.url}/api/v1{path}", headers=self.headers | (headers or {}), **options
        )

    def get(self, path, **query):
        return _ok(self.request("GET", path, params=query))

    def post(self, path, **body):
        return _ok(self.request("POST", path, json=body))

    def socket(self, path, **headers):
        return Socket(f"{self.url.replace('http', 'ws', 1)}/ws{path}", self.headers | headers)

    def game_when(self, game_id, status, timeout=30):
        def game():
            game = self.get(f"/games/{game_id}")
            return game if game["status"] == status else None

        return eventually(game, timeout)


# No connection is kept, since tests kill servers.
_http = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))


def _ok(response):
    assert response.is_success, f"{response.status_code} {response.text}"
    return response.json()
