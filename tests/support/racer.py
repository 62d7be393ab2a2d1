"""A client that behaves as the table does: it reconnects, and resends what was not acknowledged."""

import threading
import time
from itertools import cycle

from websockets.exceptions import WebSocketException

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.winning import plausible_seconds, winning_steps


class Racer(threading.Thread):
    """Wins the daily at a pace that is not flagged, through whichever of `urls` answers."""

    def __init__(self, urls):
        super().__init__(daemon=True)
        self.client = Client(urls[0]).as_guest()
        self.game = self.client.post("/games", mode="daily")
        self.path = f"/games/{self.game['id']}"
        self.steps = winning_steps(self.game)
        self.acknowledged = 0
        self.reconnects = 0
        # What was acknowledged, and then missing from a later state.
        self.lost = []
        self._urls = cycle(urls)

    def run(self):
        deadline = time.monotonic() + 120
        while self.acknowledged < len(self.steps) and time.monotonic() < deadline:
            try:
                self._play_on(Client(next(self._urls), self.client.token))
            except (OSError, WebSocketException):
                self.reconnects += 1
                time.sleep(0.2)

    def _play_on(self, client):
        pause = plausible_seconds(self.steps) / len(self.steps)
        with client.socket(self.path) as socket:
            self.lost += self.steps[socket.next("state")["game"]["seq"] : self.acknowledged]
            for seq, step in enumerate(self.steps[self.acknowledged :], self.acknowledged + 1):
                time.sleep(pause)
                if socket.act(seq, step) != {"type": "ack", "seq": seq}:
                    raise ConnectionError
                self.acknowledged = seq

    def wait_for_moves(self, count):
        wanted = min(self.acknowledged + count, len(self.steps))
        eventually(lambda: self.acknowledged >= wanted)

    def finish(self):
        self.join()
        assert self.acknowledged == len(self.steps)


def start_race(urls, size=4):
    """Racers spread over the addresses, all some moves into the game."""
    racers = [Racer(urls[::-1] if index % 2 else urls) for index in range(size)]
    for racer in racers:
        racer.start()
    racers[0].wait_for_moves(5)
    return racers


def assert_nothing_was_lost(racers, server):
    """Compares every acknowledgement with the database, and the boards with the logs."""
    for racer in racers:
        racer.finish()
        client = Client(server.url, racer.client.token)
        game = client.game_when(racer.game["id"], "won", timeout=90)
        assert (racer.lost, game["actions"]) == ([], racer.steps)
        row = client.get("/leaderboards/global")["me"]
        assert (row["wins"], row["game"]) == (1, game["id"])
    server.manage("rebuild_leaderboards", "--check")
