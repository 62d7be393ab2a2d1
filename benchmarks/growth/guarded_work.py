"""The requests and sweeps whose cost must not depend on how much else is under way."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from celery import current_app
from rest_framework.test import APIClient

from game.engine.board import BoardJson
from game.engine.deals import deal_board
from game.engine.variants import MEDIUM
from game.play.models import Deal
from game.play.verification.judging import verify_games
from tests.support.winning import winning_steps

SWEEPERS = (
    "results.sweep_races",
    "results.sweep_games",
    "results.purge_rooms",
    "analysis.sweep_deals",
    "analysis.sweep_ratings",
    "analysis.sweep_reviews",
    "analysis.purge_fingerprints",
    "analysis.sweep_averages",
    "analysis.sweep_seasons",
)

_numbers = count(1000, 7919)


class Guest:
    def __init__(self) -> None:
        self._http = APIClient(SERVER_NAME="localhost")
        guest = self.post("/auth/guest")
        self.name = guest["username"]
        self._http.credentials(HTTP_AUTHORIZATION=f"Token {guest['token']}")

    def get(self, path: str) -> None:
        assert self._http.get(path).status_code == 200, path

    def post(self, path: str, **body: Any) -> Any:
        response = self._http.post(f"/api/v1{path}", body, format="json")
        assert response.status_code in (200, 201), response.json()
        return response.json()

    def practise(self, **deal: Any) -> Any:
        return self.post("/games", mode="practice", **deal)

    def play(self, game: Any, *actions: str) -> None:
        self.post(f"/games/{game['id']}/actions", seq=1, actions=actions)


def guarded_work(history_length: int) -> dict[str, Callable[[], object]]:
    """Plays the games that are looked at. Each solo that is started takes a deal from the pool."""
    regular, paster, visitor = Guest(), Guest(), Guest()
    for _ in range(history_length):
        regular.play(regular.practise(deal=next(_numbers)), "t1-c1", "resign")
        paster.play(pasted := paster.practise(board=_new_board()), "t1-c1", "resign")
    won = regular.practise(deal=1)
    regular.play(won, *winning_steps(won))
    verify_games([won["id"]])
    Deal.objects.filter(analysed=False).update(analysed=True)  # No worker is running.

    pages = {
        "History, API": f"/api/v1/players/{regular.name}/games",
        "History of pasted boards, API": f"/api/v1/players/{paster.name}/games",
        "Profile page": f"/players/{regular.name}",
        "Profile page, pasted boards": f"/players/{paster.name}",
        "Deal leaderboard": "/api/v1/leaderboards/deal?deal=1",
        "Global leaderboard page": "/leaderboards?board=global",
        "Replay page": f"/games/{won['id']}/replay",
        "Replay of a pasted board": f"/api/v1/games/{pasted['id']}/replay",
        "Races under way": "/api/v1/races",
    }
    current_app.loader.import_default_modules()
    return {
        **{name: partial(visitor.get, path) for name, path in pages.items()},
        **{name: current_app.tasks[name] for name in SWEEPERS},
        "Start a solo": partial(Guest().post, "/games", mode="solo"),
        "Start a numbered deal": lambda: regular.practise(deal=next(_numbers)),
        "Start a pasted board": lambda: paster.practise(board=_new_board()),
    }


def _new_board() -> BoardJson:
    return deal_board(next(_numbers), MEDIUM).to_json()
