"""The walk-through and the bot in docs/, and a generated client, against a real server."""

import importlib
import os
import re
import subprocess
import sys

from openapi_python_client.cli import app as generator
from typer.testing import CliRunner

from tests.engine.samples import WINNING_LOG
from tests.support.client import Client
from tests.support.processes import ROOT, eventually
from tests.support.programs import require_program

DIRECT = os.environ | {"no_proxy": "127.0.0.1"}


def test_the_walk_through_prints_what_it_says(own_server):
    require_program("curl")
    require_program("jq")
    page = (ROOT / "docs/api-walkthrough.md").read_text()
    script, printed = (
        "".join(re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL)) for kind in ("sh", "text")
    )
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=DIRECT | {"FREECELL_URL": own_server.url},
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert (done.stdout, done.stderr) == (printed, "")
    assert '"status":"won"' in printed


def test_the_example_bot_joins_a_room_and_wins_its_race(own_server):
    # A known deal, since the bot's small search is slow on a few.
    own_server.shell(
        "Deal.objects.filter(rules_key='easy', pooled=True).delete();"
        "Deal.objects.create(rules_key='easy', number=7001, pooled=True, verdict='winnable')"
    )
    host = Client(own_server.url).as_guest()
    room = f"/rooms/{host.post('/rooms', difficulty='easy')['code']}"
    command = [ROOT / "docs/example_bot.py", own_server.url, room[7:], "--pace=0", "--races=1"]
    with (
        host.socket(room) as lobby,
        subprocess.Popen([sys.executable, *command], env=DIRECT, stdout=subprocess.PIPE) as bot,
    ):
        try:
            host.post(f"{room}/ready", ready=True)
            seated = lobby.next("room", where=lambda frame: frame["phase"] == "racing", timeout=60)
            host.post(f"/games/{seated['me']['game']}/actions", seq=1, actions=["resign"])
            said = bot.communicate(timeout=60)[0].decode()
        finally:
            bot.kill()
    assert bot.returncode == 0
    game = host.get(f"/games/{re.fullmatch(r'won game (.+) in .+ moves.', said, re.DOTALL)[1]}")
    assert (game["status"], game["race"]) == ("won", seated["race"]["id"])
    assert game["username"] == seated["members"][1]["username"]


def test_a_client_generated_from_the_schema_plays_a_game(own_server, tmp_path, monkeypatch):
    base_url = f"{own_server.url}/api/v1"
    (tmp_path / "schema.json").write_text(Client(own_server.url).request("GET", "/schema").text)
    (tmp_path / "config.yml").write_text("post_hooks: []")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    options = "--path schema.json --config config.yml --meta none --output-path arena"
    generated = CliRunner().invoke(generator, f"generate {options} --fail-on-warning")
    assert generated.exit_code == 0, generated.output

    arena, models = importlib.import_module("arena"), importlib.import_module("arena.models")
    settings = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}
    client = arena.Client(base_url, **settings)

    def call(operation, *arguments, **body):
        return importlib.import_module(f"arena.api.{operation}").sync(
            *arguments, client=client, **body
        )

    def play(seq, actions):
        return call("games.play_actions", game.id, body=models.ActionsRequest(seq, actions))

    guest = call("auth.create_guest")
    client = arena.AuthenticatedClient(base_url, guest.token, prefix="Token", **settings)
    wanted = models.NewGameRequest(mode=models.NewGameRequestMode.PRACTICE, deal=1)
    game = call("games.create_game", body=wanted)
    assert game.board.columns[0][0] == "JD"
    assert play(1, ["t1-f"]).error.code == "illegal_action"
    assert play(1, WINNING_LOG).seq == len(WINNING_LOG)
    eventually(lambda: call("games.get_game", game.id).status is models.Status.WON)
    assert call("leaderboards.deal_leaderboard", deal=1).me.username == guest.username
