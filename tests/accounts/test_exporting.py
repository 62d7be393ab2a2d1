import json
import zlib

from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.play.models import Game
from tests.races.racing import ok
from tests.support.threads import at_once
from tests.support.winning import winning_steps


def test_each_game_is_as_its_replay_shows_it(player, rival, worker, clock, monkeypatch):
    monkeypatch.setattr("game.play.exporting.READ_TOGETHER", 3)
    monkeypatch.setattr("game.play.histories.GAMES_PER_STEP", 2)
    player.win(player.start("solo"), undos=1)
    player.act(player.start("daily"), "t1-c1")
    player.act(player.start("solo"), "t1-c1", "undo", "pause")
    practice = player.start(deal=1)
    ok(player.post("/games", mode="practice", board=practice["board"]))
    for actions in (winning_steps(practice), ["t1-c1", "t2-c1", "t3-c3"]):
        assert player.post("/submissions", deal=1, actions=actions).status_code == 202
    worker.run("results.")
    # A deal that was practised, and has been drawn for someone else since.
    drawn = Game.objects.get(pk=rival.start("solo")["id"]).deal
    hidden = player.start(deal=2)
    Game.objects.filter(pk=hidden["id"]).update(deal=drawn)

    games = {game["id"]: game for game in player.export()["games"]}
    assert (len(games), games[hidden["id"]]["deal"], games[practice["id"]]["deal"]) == (8, None, 1)
    for game_id, game in games.items():
        del game["flag_reason"]
        assert game == ok(player.get(f"/games/{game_id}/replay"))


def test_chunks_are_small_even_compressed_and_any_thread_can_make_one(player, monkeypatch):
    monkeypatch.setattr("game.play.histories.GAMES_PER_STEP", 2)
    for deal in range(1, 8):
        player.start(deal=deal)
    whole = player.export()
    response = player.http.get("/api/v1/account/export", HTTP_ACCEPT_ENCODING="gzip, br")
    assert response["Content-Encoding"] == "gzip"

    chunks, unpacking, texts = iter(response), zlib.decompressobj(16 + zlib.MAX_WBITS), []
    while (chunk := at_once(lambda: next(chunks, None))[0]) is not None:
        texts.append(unpacking.decompress(chunk))
    assert unpacking.eof
    assert json.loads(b"".join(texts)) == whole
    assert max(text.count(b'"start"') for text in texts) == 2


def test_more_games_take_no_more_queries_within_a_batch(player):
    def queries_after(deals):
        for deal in deals:
            player.start(deal=deal)
        with CaptureQueriesContext(connection) as queries:
            player.export()
        return len(queries)

    assert queries_after([1]) == queries_after(range(2, 9))
