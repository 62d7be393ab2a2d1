"""Who may see and do what on each socket. `access/core.txt` introduces the callers."""

import json
from contextlib import suppress
from string import Template

import pytest
from websockets.exceptions import ConnectionClosed

from config.routing import sockets
from tests.api.helpers import shows_cards, with_personal_token
from tests.support.client import Client
from tests.support.winning import winning_steps

CALLERS = ("nobody", "owner", "read", "play", "stranger", "winner", "loser")
OUTCOMES = {
    "not_authenticated": "who?",
    "not_your_game": "no",
    "not_a_member": "no",
    "not_the_host": "no",
    "read_only_token": "ro",
    "bad_frame": "bad",
}
MOVE = {"type": "action", "seq": 1, "action": "t1-c1"}

# A socket, the frame that it opens with, and for each caller "cards" if that shows the daily's.
SEEING = [
    ("/games/$attempt", "state", "- cards cards cards - cards -"),
    ("/games/$victory", "state", "- - - - - cards -"),
    ("/races/$race", "standings", "- - - - - - -"),
    ("/races/$race/boards", "boards", "- - - - - cards -"),
    ("/rooms/$room", "room", "- - - - - - -"),
    ("/quick-race", "queue", "- - - - - - -"),
]
# A socket, a frame to send, and what comes of it for each caller.
DOING = [
    ("/games/$attempt", MOVE, "no ok ro ok no no no"),
    ("/games/$attempt", {"type": "resync"}, "ok ok ok ok ok ok ok"),
    ("/games/$attempt", {"type": "ghosts"}, "ok ok ok ok ok ok ok"),
    ("/races/$race", MOVE, "bad bad ro bad bad bad bad"),
    ("/races/$race/boards", MOVE, "bad bad ro bad bad bad bad"),
    ("/tournaments/$tournament", MOVE, "bad bad ro bad bad bad bad"),
    ("/leaderboards", MOVE, "bad bad ro bad bad bad bad"),
    ("/me", {"type": "read", "through": 1}, "who? ok ro ok ok ok ok"),
    ("/events", MOVE, "bad bad ro bad bad bad bad"),
    ("/rooms/$room", {"type": "ready", "ready": False}, "who? ok ro ok no no ok"),
    ("/rooms/$room", {"type": "settings", "listed": False}, "who? ok ro ok no no no"),
    ("/rooms/$other_room", {"type": "start"}, "who? no ro no no no no"),
    ("/rooms/$other_room", {"type": "join"}, "who? ok ro ok ok ok ok"),
    ("/rooms/$other_room", {"type": "leave"}, "who? ok ro ok ok ok ok"),
    ("/quick-race", {"type": "leave"}, "who? ok ro ok ok ok ok"),
    ("/quick-race", {"type": "join", "difficulty": "hard"}, "who? ok ro ok ok ok ok"),
]


@pytest.fixture(scope="module")
def callers(own_server):
    players = ("owner", "stranger", "winner", "loser")
    callers = {name: Client(own_server.url).as_guest() for name in players}
    callers |= {scope: with_personal_token(callers["owner"], scope) for scope in ("read", "play")}
    return [callers.get(name, Client(own_server.url)) for name in CALLERS]


@pytest.fixture(scope="module")
def names(callers):
    nobody, owner, *_, winner, loser = callers
    attempt, victory, defeat = (
        each.post("/games", mode="daily") for each in (owner, winner, loser)
    )
    winner.post(f"/games/{victory['id']}/actions", seq=1, actions=winning_steps(victory))
    loser.post(f"/games/{defeat['id']}/actions", seq=1, actions=["resign"])
    winner.game_when(victory["id"], "won")
    room = owner.post("/rooms")["code"]
    loser.post(f"/rooms/{room}/join")
    return {
        "attempt": attempt["id"],
        "victory": victory["id"],
        "race": victory["race"],
        "board": victory["start"],
        "room": room,
        "tournament": owner.post("/tournaments", name="A", deals=1, minutes=60)["id"],
        "other_room": Client(nobody.url).as_guest().post("/rooms")["code"],
    }


def test_the_tables_have_every_socket():
    paths = [f"ws{path.replace('$', '')}" for path, _, _ in DOING]
    *routes, _not_found = sockets.routes
    assert [route for route in routes if not any(map(route.pattern.match, paths))] == []


@pytest.mark.parametrize(("path", "kind", "expected"), SEEING)
def test_who_sees_the_dailys_cards(callers, names, path, kind, expected):
    def seen_by(caller):
        with caller.socket(Template(path).substitute(names)) as socket:
            return "cards" if shows_cards(json.dumps(socket.next(kind)), names["board"]) else "-"

    assert " ".join(map(seen_by, callers)) == expected


@pytest.mark.parametrize(("path", "frame", "expected"), DOING)
def test_who_may_do_what(callers, names, path, frame, expected):
    def outcome_for(caller):
        with caller.socket(Template(path).substitute(names)) as socket:
            # Frames are handled in order, so a pong that comes first means that all went well.
            with suppress(ConnectionClosed):  # It may refuse the caller at once.
                socket.send(**frame)
                socket.send(type="ping")
            code = socket.next("error", "pong").get("code", "ok")
            return OUTCOMES.get(code, code)

    assert " ".join(map(outcome_for, callers)) == expected


@pytest.mark.parametrize("path", ["/rooms/$room", "/quick-race"])
def test_a_read_only_socket_is_no_sign_that_its_owner_is_there(own_server, path):
    """It looks in as nobody, and so cannot keep its owner in line for a race."""
    player = Client(own_server.url).as_guest()
    room = player.post("/rooms")["code"]
    player.post("/quick-race", difficulty="easy")
    with with_personal_token(player, "read").socket(Template(path).substitute(room=room)) as socket:
        frame = socket.next("room", "queue")
    player.post("/quick-race/leave")
    assert (frame.get("me"), frame.get("state", "idle")) == (None, "idle")
