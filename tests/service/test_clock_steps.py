import sys
import time

import pytest

from tests.support.client import Client
from tests.support.processes import eventually
from tests.support.servers import embedded_server
from tests.support.winning import winning_steps

DAY_SECONDS = 24 * 3600


@pytest.fixture(scope="module")
def stepping(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stepping")
    offset = folder / "offset"
    offset.write_text("0")
    program = (sys.executable, "-m", "tests.support.stepping")
    with embedded_server(folder, program=program, CLOCK_FILE=str(offset)) as server:
        yield server, lambda seconds: offset.write_text(str(seconds))


def test_games_and_sweepers_outlive_a_step_forward(stepping):
    server, set_offset = stepping
    player = Client(server.url).as_guest()
    daily = player.post("/games", mode="daily")
    set_offset(40 * DAY_SECONDS)
    time.sleep(5.5)  # Beat has had a turn.
    assert player.get(f"/games/{daily['id']}")["status"] == "playing"
    set_offset(0)

    time.sleep(0.2)
    # The history, unlike the game's own route, ends nothing.
    game = player.post("/games", mode="practice", deal=2, time_limit_ms=1500)
    player.post(f"/games/{game['id']}/actions", seq=1, actions=["t1-c1"])
    eventually(lambda: Client(server.url).get(f"/players/{player.username}/games")["results"])


def test_a_game_that_spans_a_lasting_step_gets_no_time(stepping):
    server, set_offset = stepping
    player = Client(server.url).as_guest()
    solo = player.post("/games", mode="solo")
    # Too small a step to leave the game ahead of the clock.
    set_offset(-5)
    eventually(lambda: "The system clock stepped by -" in server.output())
    time.sleep(1)
    player.post(f"/games/{solo['id']}/actions", seq=1, actions=winning_steps(solo))
    assert player.game_when(solo["id"], "won")["time_ms"] is None
