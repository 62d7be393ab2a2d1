"""A bot that races in rooms, enters tournaments and takes challenges, through the public API alone.

    pip install httpx websockets
    python example_bot.py http://127.0.0.1:8000 ROOMCODE
    python example_bot.py http://127.0.0.1:8000 --tournament ID
    python example_bot.py http://127.0.0.1:8000 --challenges 10

It plays FreeCell at any difficulty, and gives up other games. With FREECELL_TOKEN set it plays as
that token's owner, and otherwise as a new guest. Outside your own rooms, give it the token of an
account that is declared a bot: see contests.md.
"""

import argparse
import heapq
import json
import os
import time
from collections.abc import Iterator
from typing import Any

import httpx
from websockets.sync.client import connect

RANKS, SUITS = "A23456789TJQK", "CDHS"
RANK = {rank + suit: value for value, rank in enumerate(RANKS, 1) for suit in SUITS}
MOST_POSITIONS = 200_000

# Piles by name: columns "t1"…, and cells "c1"…, which hold one card or none.
Piles = dict[str, tuple[str, ...]]


def solve(board: dict[str, Any]) -> list[str] | None:
    """Best-first search, one card at a time. The server's own solver does not help in a race."""
    start: Piles = {f"t{n}": tuple(cards) for n, cards in enumerate(board["columns"], 1)}
    start |= {f"c{n}": (card,) if card else () for n, card in enumerate(board["cells"], 1)}
    frontier: list[tuple[float, list[str], Piles]] = [(0, [], start)]
    seen = set()
    while frontier and len(seen) < MOST_POSITIONS:
        _, line, piles = heapq.heappop(frontier)
        if not any(piles.values()):
            return line
        for source, target in legal_moves(piles):
            after = piles | {source: piles[source][:-1]}
            if target != "f":
                after[target] += piles[source][-1:]
            # The order of the piles does not matter.
            key = frozenset((name[0], pile) for name, pile in after.items())
            if key not in seen:
                seen.add(key)
                longer = [*line, f"{source}-{target}"]
                heapq.heappush(frontier, (disorder(after) + len(longer) / 4, longer, after))
    return None


def legal_moves(piles: Piles) -> Iterator[tuple[str, str]]:
    cards = {card for pile in piles.values() for card in pile}
    tops = {name: pile[-1] for name, pile in piles.items() if pile}
    # One empty cell is as good as another, and so is one empty column.
    spaces = {name[0]: name for name in reversed(piles) if name not in tops}
    for source, card in tops.items():
        if card[0] == "A" or RANKS[RANK[card] - 2] + card[1] not in cards:
            yield source, "f"
        for target, under in tops.items():
            alternates = (card[1] in "DH") != (under[1] in "DH")
            if target[0] == "t" and alternates and RANK[under] == RANK[card] + 1:
                yield source, target
        for space in spaces.values():
            yield source, space


def disorder(piles: Piles) -> int:
    """Counts cards still out, cards that bury a lower one, and piles in use."""
    total = 0
    for pile in filter(None, piles.values()):
        lowest = len(RANKS)
        total += 2
        for card in pile:
            total += 5 if RANK[card] > lowest else 3
            lowest = min(lowest, RANK[card])
    return total


class RefusedError(Exception):
    pass


class Bot:
    def __init__(self, url: str, token: str | None, pace: float) -> None:
        self.url, self.pace = url.rstrip("/"), pace
        self.headers: dict[str, str] = {}
        self.headers = {"Authorization": f"Token {token or self.post('/auth/guest')['token']}"}

    def post(self, path: str, **body: Any) -> Any:
        response = httpx.post(f"{self.url}/api/v1{path}", json=body, headers=self.headers)
        if response.is_error:
            raise RefusedError(response.json()["error"]["message"])
        return response.json()

    def socket(self, path: str) -> Any:
        address = f"{self.url.replace('http', 'ws', 1)}/ws{path}"
        return connect(address, additional_headers=self.headers, max_queue=None)

    def race(self, code: str) -> None:
        earlier = self.post(f"/rooms/{code}/join")["me"]["game"]
        # An open socket is what keeps a member present.
        with self.socket(f"/rooms/{code}") as room:
            self.post(f"/rooms/{code}/ready", ready=True)
            seats = (frame["me"] for frame in frames(room, "room"))
            game_id = next(me["game"] for me in seats if me["game"] not in (None, earlier))
            game = self.play(game_id)
            next(frame for frame in frames(room, "room") if is_over(frame, game["race"]))

    def compete(self, tournament_id: str) -> None:
        """Plays a tournament through. A challenge is one too, and joining it accepts it."""
        path = f"/tournaments/{tournament_id}"
        tournament = self.post(f"{path}/join")
        with self.socket(path) as standings:
            phases = (frame["tournament"]["phase"] for frame in frames(standings, "standings"))
            next(phase for phase in phases if phase != "upcoming")
        for attempt in tournament["me"]["games"]:
            if attempt is None or attempt["status"] == "playing":
                self.play(self.post(f"{path}/next")["id"])

    def take_challenges(self, count: int) -> None:
        """Those that came while it was away are in the first frame, so none is missed."""
        seen = 0
        with self.socket("/me") as inbox:
            notices = (each for frame in frames(inbox, "inbox") for each in frame["notices"][::-1])
            while count and (notice := next(notices)):
                if notice["kind"] != "challenge" or not notice["unread"] or notice["id"] <= seen:
                    continue
                try:
                    self.compete(notice["subject"])
                except RefusedError as refusal:  # It may just have been withdrawn.
                    print(refusal, flush=True)
                seen, count = notice["id"], count - 1
                inbox.send(json.dumps({"type": "read", "through": seen}))

    def play(self, game_id: str) -> dict[str, Any]:
        with self.socket(f"/games/{game_id}") as table:
            states = (frame["game"] for frame in frames(table, "state"))
            # The board is withheld until the start signal.
            game = next(game for game in states if game["board"])
            moves = solve(game["board"]) if game["rules"]["variant"] == "freecell" else None
            for seq, action in enumerate(moves or ["resign"], game["seq"] + 1):
                time.sleep(self.pace)
                table.send(json.dumps({"type": "action", "seq": seq, "action": action}))
            game = next(game for game in states if game["status"] not in ("playing", "verifying"))
        print(f"{game['status']} game {game_id} in {game['moves']} moves", flush=True)
        return game


def frames(socket: Any, kind: str) -> Iterator[dict[str, Any]]:
    for frame in map(json.loads, socket):
        if frame["type"] == kind:
            yield frame
        elif frame["type"] == "error" and frame["code"] not in ("game_over", "resync_required"):
            raise RefusedError(frame["message"])


def is_over(room: dict[str, Any], race_id: str) -> bool:
    return room["phase"] == "lobby" and room["race"]["id"] == race_id


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Races, enters a tournament or takes challenges.")
    parser.add_argument("url")
    work = parser.add_mutually_exclusive_group(required=True)
    work.add_argument("room", nargs="?")
    work.add_argument("--tournament", metavar="ID", help="one that lets bots in")
    work.add_argument("--challenges", type=int, metavar="N", help="how many to wait for")
    parser.add_argument("--pace", type=float, default=1, help="seconds a move")
    parser.add_argument("--races", type=int, default=100, help="how many to stay in a room for")
    options = parser.parse_args()
    try:
        bot = Bot(options.url, os.environ.get("FREECELL_TOKEN"), options.pace)
        if options.tournament:
            bot.compete(options.tournament)
        elif options.room:
            for _ in range(options.races):
                bot.race(options.room)
        else:
            bot.take_challenges(options.challenges)
    except RefusedError as refusal:
        raise SystemExit(refusal) from None
