"""The sockets, and the example bot, against a real server."""

import os
import subprocess
import sys
from uuid import uuid4

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.accounts import PASSWORD
from tests.support.client import Client
from tests.support.processes import ROOT
from tests.support.winning import winning_steps


def guest(server):
    return Client(server.url).as_guest()


def new_bot(server):
    bot = Client(server.url)
    account = bot.post("/auth/signup", username=f"b{uuid4().hex[:12]}", password=PASSWORD)
    bot.token, bot.username = account["token"], account["username"]
    bot.post("/account/bot", password=PASSWORD)
    return bot


def organise(organiser, **settings):
    usual = {"name": "Live", "difficulty": "easy", "deals": 2, "minutes": 5, "bots": True}
    return f"/tournaments/{organiser.post('/tournaments', **usual | settings)['id']}"


def test_a_win_and_a_reaction_reach_the_page_and_a_win_the_winners_table(server):
    bot, rival = new_bot(server), guest(server)
    path = organise(rival)
    rival.post(f"{path}/join")
    game = bot.post(f"{path}/next")
    with rival.socket(path) as page, bot.socket(f"/games/{game['id']}") as table:
        assert table.next("round") == {"type": "round", "tournament": path[13:], "number": 1}
        assert table.next("place")["me"]["rank"] == 2
        bot.post(f"/games/{game['id']}/actions", seq=1, actions=winning_steps(game))
        assert table.next("place", where=lambda frame: frame["me"]["wins"])["me"]["rank"] == 1
        rival.post(f"{path}/react", reaction="well_played")
        frame = page.next("standings", where=lambda frame: frame["reactions"])
    [said] = frame["reactions"]
    assert (said["username"], said["reaction"]) == (rival.username, "well_played")
    assert frame["me"]["rank"] == 2
    asked = rival.get(f"{path}/standings")
    assert (frame["results"], frame["me"]) == (asked["results"], asked["me"])


def test_a_private_clubs_socket_is_for_its_members_while_they_are_members(server):
    owner, member = guest(server), guest(server)
    club = owner.post("/clubs", name="Secret", private=True)
    member.post(f"/clubs/{club['slug']}/join", invite=club["invite"])
    path = organise(owner, club=club["slug"])
    for outsider in (Client(server.url), guest(server)):
        with outsider.socket(path) as socket:
            assert socket.next("standings", "error")["code"] == "not_found"
    game = owner.post(f"{path}/next")
    with guest(server).socket(f"/games/{game['id']}") as socket:
        socket.send(type="ping")
        assert socket.next("round", "place", "pong")["type"] == "pong"
    at_table = member.socket(f"/games/{member.post(f'{path}/next')['id']}")
    with member.socket(path) as socket, owner.socket(path) as staying, at_table as table:
        assert socket.next("standings")["total"] == 2
        owner.post(f"/clubs/{club['slug']}/remove", username=member.username)
        with pytest.raises(ConnectionClosed) as closed:
            socket.next("never")
        assert table.next("shut_out") == {"type": "shut_out"}
        for still_open in (table, staying):
            still_open.send(type="ping")
            assert still_open.next("pong")
    assert closed.value.rcvd.code == 4404


def test_the_example_bot_takes_a_challenge_and_enters_a_tournament(server):
    bot, person = new_bot(server), guest(server)
    # Variants that it gives up, since its small search is slow on a few deals.
    made = person.post("/challenges", username=bot.username, variant="eight-off", deals=2)
    path = organise(person, difficulty=None, variant="eight-off", deals=1)

    def run(*arguments):
        command = [
            sys.executable,
            ROOT / "docs/api/example_bot.py",
            server.url,
            "--pace=0",
            *arguments,
        ]
        env = os.environ | {"FREECELL_TOKEN": bot.token, "no_proxy": "*"}
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
        return done.returncode, [line.split()[0] for line in done.stdout.splitlines()], done.stderr

    assert run("--challenges=1") == (0, ["lost", "lost"], "")
    assert person.get(f"/tournaments/{made['id']}")["challenge"]["state"] == "accepted"
    assert run(f"--tournament={path[13:]}") == (0, ["lost"], "")
    assert [row["bot"] for row in person.get(f"{path}/standings")["results"]] == [True]
    refused = run(f"--tournament={organise(person, bots=False)[13:]}")
    assert refused == (1, [], "This tournament is for people, and not bots.\n")
