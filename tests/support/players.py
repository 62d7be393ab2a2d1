"""A player who uses the API in this process, through Django's test client."""

import json
from datetime import timedelta

from rest_framework.test import APIClient

from tests.support.winning import winning_steps


class Player:
    def __init__(self, worker, clock, guest=True):
        self.worker, self.clock = worker, clock
        self.http = APIClient()
        if guest:
            self.adopt(self.post("/auth/guest").json())

    def adopt(self, credentials):
        self.username = credentials["username"]
        self.http.credentials(HTTP_AUTHORIZATION=f"Token {credentials['token']}")

    def get(self, path, **query):
        return self.http.get(f"/api/v1{path}", query)

    def post(self, path, headers=None, **body):
        return self.http.post(f"/api/v1{path}", body, format="json", headers=headers)

    def export(self):
        response = self.get("/account/export")
        assert response.status_code == 200, response.json()
        return json.loads(response.getvalue())

    def start(self, mode="practice", **options):
        response = self.post("/games", mode=mode, **options)
        assert response.status_code in (200, 201), response.json()
        return response.json()

    def game(self, game):
        return self.get(f"/games/{game['id']}").json()

    def act(self, game, *actions, seq=None):
        seq = self.game(game)["seq"] + 1 if seq is None else seq
        return self.post(f"/games/{game['id']}/actions", seq=seq, actions=actions)

    def win(self, game, seconds=120, undos=0):
        """Wins after that much more time, and returns the verified game."""
        steps = winning_steps(self.game(game))
        self.clock.shift(timedelta(seconds=seconds))
        response = self.act(game, *[steps[0], "undo"] * undos, *steps)
        assert response.status_code == 200, response.json()
        self.worker.run("results.")
        return self.game(game)


def error_of(response):
    return response.status_code, response.json()["error"]["code"]
