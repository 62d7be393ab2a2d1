"""The walk-through and the programs in docs/, and a generated client, against a real server."""

import importlib
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

from openapi_python_client.cli import app as generator
from typer.testing import CliRunner

from tests.engine.samples import WINNING_LOG
from tests.support.client import Client
from tests.support.processes import ROOT, eventually
from tests.support.programs import require_program
from tests.support.servers import embedded_server
from tests.support.winning import winning_steps

DIRECT = os.environ | {"no_proxy": "127.0.0.1"}


def test_the_walk_through_prints_what_it_says(own_server):
    require_program("curl")
    require_program("jq")
    page = (ROOT / "docs/api/walkthrough.md").read_text()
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
    command = [ROOT / "docs/api/example_bot.py", own_server.url, room[7:], "--pace=0", "--races=1"]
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


def run_example(name, folder, *arguments):
    page = (ROOT / "docs/api/data.md").read_text()
    (folder / name).write_text(re.search(rf"```python\n(# {name}\n.*?)```", page, re.DOTALL)[1])
    command = [sys.executable, name, *arguments]
    done = subprocess.run(command, cwd=folder, env=DIRECT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_the_results_bot_prints_the_day_and_each_record_once(tmp_path):
    with embedded_server(tmp_path, FREECELL_LEAST_MS_PER_MOVE="0") as server:
        player = Client(server.url).as_guest()
        game = player.post("/games", mode="daily", difficulty="easy")
        player.post(f"/games/{game['id']}/actions", seq=1, actions=winning_steps(game))
        won = player.game_when(game["id"], "won")
        first, second = (run_example("results.py", tmp_path, server.url) for _ in range(2))
    win = f"{player.username}, {won['time_ms'] / 1000:.1f} s, {won['moves']} moves"
    assert second == [
        f"{won['day']} easy: 1 of 1 won",
        f"  1. {win}",
        f"{won['day']} medium: 0 of 0 won",
        f"{won['day']} hard: 0 of 0 won",
    ]
    assert first == [*second, f"Fastest easy win yet: {win}", f"Shortest easy win yet: {win}"]


def test_the_script_loads_a_month_of_games_however_often_it_is_run(own_server, tmp_path):
    player = Client(own_server.url).as_guest()
    logs = [WINNING_LOG, ["t1-c1", "resign"], ["t2-c1", "resign"]]
    ids = [player.post("/games", mode="practice", deal=1)["id"] for _ in logs]
    for game_id, log in zip(ids, logs, strict=True):
        player.post(f"/games/{game_id}/actions", seq=1, actions=log)
    player.game_when(ids[0], "won")
    begun = dict(zip(ids, ("2020-12-01", "2020-12-31T23:59:59", "2021-01-01"), strict=True))
    own_server.shell(
        "from datetime import UTC, datetime\n"
        f"for pk, at in {begun}.items(): Game.objects.filter(pk=pk)"
        ".update(started_at=datetime.fromisoformat(at).replace(tzinfo=UTC))"
    )
    for _ in range(2):
        assert run_example("month.py", tmp_path, own_server.url, "2020-12") == ["1 lost", "1 won"]
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as table:
        query = "SELECT id, username, rules, deal, json_array_length(log) FROM games ORDER BY day"
        assert table.execute(query).fetchall() == [
            (ids[0], player.username, "medium", 1, len(WINNING_LOG)),
            (ids[1], player.username, "medium", 1, 2),
        ]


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
    assert [row.id for row in call("games.list_games", player=guest.player).results] == [game.id]
    events = call("events.list_events", limit=200).results
    assert any(isinstance(each, models.WinEvent) and each.game == game.id for each in events)
