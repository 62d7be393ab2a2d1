"""How long another player's move waits while a long history is merged, amended or deleted.

    python -m benchmarks.growth.accounts [--games 1000 10000] [--databases sqlite postgresql]

A real server gets each request, while a bystander moves on a socket, again and again, until all
the work that the request left behind is done. Exits 1 if any move waits as long as the target.
"""

import json
import sqlite3
import sys
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psycopg

from benchmarks.growth.history_backups import (
    PASSWORD,
    Place,
    empty_place,
    read_options,
    veterans_backup,
)
from tests.support.client import Client
from tests.support.servers import embedded_server

TARGET_MS = 100
_SECONDS_BETWEEN_MOVES = 0.02
# A game's log has a limit.
_MOVES_PER_GAME = 4000
_WORK_LEFT = """
    SELECT 1 FROM accounts_backlog
    UNION SELECT 1 FROM races_ladder WHERE stale_since IS NOT NULL
"""
_TOKENS = """
import json
from accounts.models import User
from accounts.tokens import issue_token
print(json.dumps({user.username: issue_token(user) for user in User.objects.all()}))
"""


class Timing(NamedTuple):
    longest_wait_ms: float
    answer_seconds: float
    done_seconds: float


class Admin:
    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=f"{url}/admin/", trust_env=False, timeout=60)
        self._http.get("login/")
        self.post("login/", username="Moderator", password=PASSWORD)

    def post(self, path: str, **form: Any) -> None:
        form |= {"csrfmiddlewaretoken": self._http.cookies["csrftoken"], "post": "yes"}
        response = self._http.post(path, data=form)
        assert response.is_redirect, response.status_code


def query(place: Place, sql: str) -> list[Any]:
    url = place.settings.get("DATABASE_URL")
    file = place.folder / "data/arena.sqlite3"
    connection: Any = psycopg.connect(url) if url else sqlite3.connect(file)
    with closing(connection):
        return [row[0] for row in connection.execute(sql)]


def requests(place: Place, url: str) -> Iterator[tuple[str, Callable[[], object]]]:
    clients = {name: Client(url, token) for name, token in json.loads(place.run(_TOKENS)).items()}
    veteran, admin = clients["Veteran"], Admin(url)
    (player_id,) = query(place, "SELECT id FROM accounts_user WHERE username = 'Veteran'")
    (case_id,) = query(place, "SELECT game_id FROM moderation_case")

    def sign_in(guest: str) -> None:
        clients[guest].post("/auth/login", username="Renamed", password=PASSWORD)

    def delete() -> None:
        veteran.request("POST", "/account/delete", json={"password": PASSWORD}).raise_for_status()

    rule = partial(admin.post, f"moderation/case/{case_id}/change/")
    act = partial(admin.post, "accounts/user/", _selected_action=player_id)
    yield "Nothing", partial(time.sleep, 2)
    yield "Rename", partial(veteran.post, "/account/name", username="Renamed")
    yield "Sign in from an empty guest", partial(sign_in, "EmptyGuest")
    yield "Sign in from a guest with 10", partial(sign_in, "SmallGuest")
    yield "Remove a win", partial(rule, ruling="removed")
    yield "Restore it", partial(rule, ruling="cleared")
    yield "Remove it, and ban", partial(rule, ruling="banned")
    yield "Lift the ban", partial(act, action="lift_ban")
    yield "Sign in from as large a guest", partial(sign_in, "LargeGuest")
    yield "Delete the account, with both", delete


def time_request(place: Place, bystander: Client, request: Callable[[], object]) -> Timing:
    def work() -> tuple[float, float]:
        began = time.perf_counter()
        request()
        answered = time.perf_counter()
        while query(place, _WORK_LEFT):
            time.sleep(0.25)
        return answered - began, time.perf_counter() - began

    with ThreadPoolExecutor(1) as thread, closing(_waits_ms(bystander)) as waits:
        next(waits)
        working, longest = thread.submit(work), next(waits)
        while not working.done():
            longest = max(longest, next(waits))
        return Timing(longest, *working.result())


def _waits_ms(bystander: Client) -> Generator[float, None, None]:
    """Of one move after another, in as many games as that takes."""
    while True:
        game = bystander.post("/games", mode="practice", deal=1)
        with bystander.socket(f"/games/{game['id']}") as socket:
            socket.next("state")
            for seq in range(1, _MOVES_PER_GAME):
                began = time.perf_counter()
                assert socket.act(seq, "t1-c1" if seq % 2 else "undo")["type"] == "ack"
                yield 1000 * (time.perf_counter() - began)
                time.sleep(_SECONDS_BETWEEN_MOVES)


def settled_bystander(place: Place, url: str) -> Client:
    bystander = Client(url).as_guest()
    bystander.post("/games", mode="practice", deal=1)
    # A new server is busy for a while, with the solver.
    while query(place, "SELECT 1 FROM play_deal WHERE NOT analysed"):
        time.sleep(0.5)
    return bystander


def measure(database: str, backup: Path) -> dict[str, Timing]:
    with empty_place(database) as place:
        place.manage("restore", backup)
        with embedded_server(place.folder, **place.settings) as server:
            bystander = settled_bystander(place, server.url)
            return {
                name: time_request(place, bystander, request)
                for name, request in requests(place, server.url)
            }


def main() -> None:
    options = read_options(__doc__, usual_games=1000)
    tables: dict[str, dict[int, dict[str, Timing]]] = {name: {} for name in options.databases}
    for games in options.games:
        with veterans_backup(games, options.keep) as backup:
            for database in tables:
                tables[database][games] = measure(database, backup)
    longest = 0.0
    for database, sizes in tables.items():
        print(f"\n{database}: the longest wait of a move, and when the request was answered, done")
        print(f"{'':30}", *(f"{games:>20,} games" for games in sizes), f"{'wait ratio':>11}")
        for name in sizes[options.games[0]]:
            row = [timings[name] for timings in sizes.values()]
            cells = ("{:7.0f} ms {:5.2f} s {:5.1f} s".format(*timing) for timing in row)
            print(f"{name:30}", *cells, f"{row[-1].longest_wait_ms / row[0].longest_wait_ms:11.1f}")
            longest = max(longest, *(timing.longest_wait_ms for timing in row))
    print(f"\nThe longest wait was {longest:.0f} ms. The target is under {TARGET_MS}.")
    sys.exit(longest >= TARGET_MS)


if __name__ == "__main__":
    main()
