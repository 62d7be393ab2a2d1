"""Records this release for `test_releases.py`: python -m tests.operations.record_release"""

import json
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.servers import embedded_server
from tests.support.winning import USUAL_MS_PER_MOVE, wait_until_plausible, winning_steps

RELEASES = Path(__file__).with_name("releases")
CREDENTIALS = {"username": "Keeper", "password": "four free cells"}


def play(player, game, actions):
    return player.post(f"/games/{game['id']}/actions", seq=game["seq"] + 1, actions=actions)


def join_in_and_learn(player):
    """The paths that show what was done."""
    club = f"/clubs/{player.post('/clubs', name='Büro', private=True)['slug']}"
    settings = {"name": "Cup", "difficulty": "easy", "deals": 1, "minutes": 1, "access": "club"}
    cup = f"/tournaments/{player.post('/tournaments', **settings, club=club[7:])['id']}"
    games = [player.post(f"{cup}/next"), player.post("/games", mode="streak")]
    win_each(player, [*games, player.post("/games", mode="practice", deal=2)])
    player.post(f"/puzzles/{player.get('/puzzles/next')['id']}/attempts", moves=[])
    player.post("/lessons/cells/finish")
    eventually(lambda: player.get(f"{cup}/standings")["final"], timeout=90, interval=1)
    return [f"{cup}/standings", f"{club}/members", "/leaderboards/win-streaks", "/tour"]


def win_each(player, games):
    began = time.monotonic()
    for game in games:
        steps = winning_steps(game)
        wait_until_plausible(steps, began, USUAL_MS_PER_MOVE)
        play(player, game, steps)
        player.game_when(game["id"], "won")


def live_a_little(server):
    player = Client(server.url, Client(server.url).post("/auth/signup", **CREDENTIALS)["token"])
    ranked = [player.post("/games", mode=mode) for mode in ("daily", "solo")]
    selective = player.post("/games", mode="practice", deal=5, variant="selective")
    win_each(player, [*ranked, selective])
    shown = join_in_and_learn(player)
    player.post(f"/games/{selective['id']}/review")

    rejected = player.post("/submissions", deal=1, solution="1a 2a")
    player.game_when(rejected["id"], "rejected")
    open_game = player.post("/games", mode="practice", board=selective["board"])
    play(player, open_game, ["t1-c1", "undo", "pause", "resume", "redo"])
    player.post(f"/games/{open_game['id']}/hint", seq=6)
    player.post("/rooms")

    games = [*ranked, selective, rejected, open_game]
    paths = [*shown, *(f"/games/{game['id']}/replay" for game in games)]
    paths += ["/leaderboards/global", f"/leaderboards/daily?date={ranked[0]['day']}"]
    answers = {path: player.request("GET", path).json() for path in paths}
    return {"open_game": open_game["id"], "answers": answers}


def main():
    name = version("freecell-arena")
    with tempfile.TemporaryDirectory() as folder, embedded_server(folder) as server:
        facts = live_a_little(server)
        server.manage("backup", RELEASES / f"{name}.zip")
    (RELEASES / f"{name}.json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    main()
