import json
import random
from datetime import timedelta
from pathlib import Path

import pytest

from game.engine.board import Board
from game.play.api.presentation import REPLAY_VERSION
from game.play.models import Deal, Game
from game.reviews.files.replay_json import LATEST_VERSION
from tests.engine.helpers import every_rule_set, scattered, wander
from tests.engine.samples import STANDARD_SOLUTION
from tests.reviews.games import THROWN, played
from tests.support.players import error_of

SAVED = Path(__file__).parent / "saved"
# What belongs to the game, and not to who played it, or when.
LASTING = ("version", "rules", "deal", "start", "actions", "moves", "stars")


def exported(player, game):
    return player.get(f"/games/{game['id']}/replay").json()


def imported(player, **body):
    answer = player.post("/imports", **body)
    assert answer.status_code == 202, answer.json()
    player.worker.run("results.")
    return player.game(answer.json())


def lasting(replay):
    return {name: replay[name] for name in LASTING}


@every_rule_set
def test_export_then_import_gives_the_same_game(rules, player, rival, clock):
    rng = random.Random(rules.key)
    names = {"difficulty": rules.difficulty, "variant": rules.variant}
    for source in ({"deal": 617}, {"board": scattered(rules, rng).to_json()}):
        game = player.start(**names, **source)
        moves = [str(move) for move, _ in wander(Board.from_json(game["start"]), rules, rng, 12)]
        for batch in (
            moves[:5],
            ["undo", "redo"][: 2 * len(moves)],
            ["pause"],
            ["resume", *moves[5:]],
        ):
            clock.shift(timedelta(milliseconds=rng.randrange(1, 5000)))
            if batch:
                game = player.act(game, *batch).json()
        replay = exported(player, game)

        copy = imported(rival, replay=replay)
        assert lasting(exported(rival, copy)) == lasting(replay)
        assert copy["board"] == game["board"]

        notation = player.get(f"/games/{game['id']}/notation")
        if rules.columns > 9:
            assert error_of(notation) == (400, "no_standard_notation")
        elif moves:
            copy = imported(rival, text=notation.text)
            assert copy["actions"] == moves
            assert [copy[name] for name in ("rules", "deal", "start", "board")] == [
                game[name] for name in ("rules", "deal", "start", "board")
            ]


def test_there_is_a_saved_replay_of_every_version():
    assert LATEST_VERSION == REPLAY_VERSION
    versions = {json.loads(path.read_text())["version"] for path in SAVED.glob("*.json")}
    assert versions == set(range(1, LATEST_VERSION + 1))


def test_a_version_1_replay_still_opens(player):
    text = (SAVED / "version-1.json").read_text()
    game = imported(player, text=text)

    assert (game["status"], game["deal"], game["moves"], game["stars"]) == ("won", 1, 105, 2)
    assert exported(player, game)["actions"] == json.loads(text)["actions"]


def test_a_version_1_replay_keeps_selectives_base_rank(player):
    game = imported(player, text=(SAVED / "version-1-selective.json").read_text())

    assert (game["rules"]["key"], game["deal"], game["status"]) == ("selective", None, "won")
    assert [pile[0] for pile in game["board"]["foundations"]] == ["6C", "6D", "6H", "6S"]


def test_a_published_solution_becomes_a_game(player):
    game = imported(player, text=f"FreeCell game #1\n\n{STANDARD_SOLUTION}")

    assert (game["status"], game["mode"], game["deal"]) == ("won", "practice", 1)


def test_standard_notation_holds_the_moves_that_stand(player):
    game = played(player, ["t1-c1", "undo", "t6-c1", "t6-c2 t6-f"])
    answer = player.get(f"/games/{game['id']}/notation")

    assert answer.text == (
        "# Variant: freecell\n# Difficulty: medium\n# Deal: 1\n# Auto-play: none\n6a 6b 6h\n"
    )
    assert answer.headers["Content-Disposition"].endswith(f'"freecell-{game["id"]}.txt"')


def test_a_refused_import_stores_nothing(player):
    whole = (SAVED / "version-1.json").read_text()
    refusals = [
        (whole[:2000], 400, "malformed_json"),
        (whole.replace('"version": 1', '"version": 2'), 400, "future_version"),
        (whole.replace("t7-c3", "t7-c1", 1), 400, "illegal_move"),
        (whole + " " * 2**20, 413, "too_large"),
    ]

    for text, status, code in refusals:
        assert error_of(player.post("/imports", text=text)) == (status, code)
    assert (Game.objects.count(), Deal.objects.count(), player.worker.queued) == (0, 0, [])


@pytest.mark.parametrize("mode", ["daily", "solo"])
def test_files_are_no_way_round_the_guard(player, mode):
    game = played(player, ["t1-c1"], mode=mode)
    notation = player.get(f"/games/{game['id']}/notation").text

    assert "Deal" not in notation
    assert error_of(player.post("/imports", text=notation)) == (403, "guarded")
    assert error_of(player.post("/imports", replay=exported(player, game))) == (403, "guarded")


def test_another_players_daily_is_not_exported(player, rival):
    game = played(player, ["t1-c1"], mode="daily")

    assert error_of(rival.get(f"/games/{game['id']}/notation")) == (403, "guarded")


def test_an_imported_game_can_be_reviewed(player, rival, worker):
    copy = imported(rival, replay=exported(player, played(player, THROWN)))
    rival.post(f"/games/{copy['id']}/review")
    worker.run()

    assert rival.get(f"/games/{copy['id']}/review").json()["losing_seq"] == 19
