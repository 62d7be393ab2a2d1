from datetime import timedelta

import pytest

from game.reviews import reviewing, work
from game.reviews.models import Review
from tests.engine.samples import WINNING_LOG
from tests.reviews.games import BLUNDER_SEQ, THROWN, played
from tests.support.players import error_of

SHORT = ["t1-c1", "resign"]


def route(game):
    return f"/games/{game['id']}/review"


def reviewed(player, game):
    assert player.post(route(game)).status_code in (200, 202)
    player.worker.run()
    return player.get(route(game)).json()


def test_a_review_is_queued_made_once_and_kept(player, rival, nobody, worker):
    game = played(player, THROWN)
    worker.run()
    assert error_of(player.get(route(game))) == (404, "not_found")

    asked = player.post(route(game))
    assert (asked.status_code, asked.json()["status"]) == (202, "queued")
    assert rival.post(route(game)).status_code == 202
    assert worker.queued == [("analysis.review_game", (game["id"],))]
    worker.run()

    review = nobody.get(route(game)).json()
    assert (review["status"], review["percent"]) == ("done", 100)
    assert (review["losing_seq"], review["efficiency"]) == (BLUNDER_SEQ, None)
    again = rival.post(route(game))
    assert (again.status_code, again.json(), worker.queued) == (200, review, [])


def test_efficiency_is_par_over_moves(player):
    review = reviewed(player, played(player, WINNING_LOG))

    assert review["moves"] == 104
    assert review["positions"][0]["moves_left"] <= review["par"] < 104
    assert review["efficiency"] == round(review["par"] / 104, 3)


def test_thinking_time_leaves_out_pauses(player, clock):
    game = player.start(deal=1)
    for seconds, action in [(7, "t1-c1"), (2, "pause"), (600, "resume"), (3, "resign")]:
        clock.shift(timedelta(seconds=seconds))
        player.act(game, action)

    positions = reviewed(player, game)["positions"]
    assert [position["think_ms"] for position in positions] == [7000, 2000, 0, 3000, None]


def test_a_long_review_takes_turns_with_other_work_and_shows_progress(player, worker, monkeypatch):
    whole = reviewed(player, played(player, [*THROWN[:6], "resign"]))
    game = played(player, [*THROWN[:6], "resign"])
    monkeypatch.setattr(reviewing, "TURN_SECONDS", 0)
    player.post(route(game))

    percents = []
    while worker.queued:
        _, arguments = worker.queued.pop()
        reviewing.review_game(*arguments)
        percents.append(player.get(route(game)).json()["percent"])

    assert len(set(percents)) > 6
    assert percents == sorted(percents)
    assert player.get(route(game)).json() == whole | {"game": game["id"]}
    assert Review.objects.get(pk=game["id"]).notes == {}


def test_the_sweeper_finds_a_review_whose_message_was_lost(player, worker, clock):
    game = played(player, SHORT)
    player.post(route(game))
    worker.queued.clear()

    worker.call("analysis.sweep_reviews")
    assert worker.queued == []
    clock.shift(2 * work.SILENCE)
    worker.call("analysis.sweep_reviews")
    worker.run()
    assert player.get(route(game)).json()["status"] == "done"


def test_a_review_that_keeps_killing_its_worker_fails_until_it_is_asked_for_again(
    player, worker, clock, monkeypatch
):
    game = played(player, SHORT)
    worker.run()
    player.post(route(game))
    with monkeypatch.context() as broken:
        broken.setattr(reviewing, "findings_of", lambda _: 1 / 0)
        for _ in range(work.MOST_ATTEMPTS):
            with pytest.raises(ZeroDivisionError):
                worker.run()
            clock.shift(2 * work.SILENCE)
            worker.call("analysis.sweep_reviews")

    assert (player.get(route(game)).json()["status"], worker.queued) == ("failed", [])
    assert reviewed(player, game)["status"] == "done"


def test_a_full_queue_refuses_more(player, monkeypatch):
    monkeypatch.setattr(work, "MOST_WAITING", 1)
    first, second = played(player, SHORT), played(player, SHORT)
    player.post(route(first))

    assert error_of(player.post(route(second))) == (503, "solver_busy")
    assert player.post(route(first)).status_code == 202


def test_an_open_game_is_not_reviewed_for_anyone(player, rival):
    solo, practice = player.start("solo"), player.start(deal=1)

    assert error_of(player.post(route(solo))) == (403, "guarded")
    assert error_of(rival.post(route(solo))) == (403, "guarded")
    assert error_of(player.post(route(practice))) == (409, "game_open")
    assert not Review.objects.exists()


def test_a_daily_is_reviewed_only_for_its_winners_until_it_closes(player, rival, nobody, clock):
    lost = played(player, ["resign"], mode="daily")
    assert error_of(player.post(route(lost))) == (403, "guarded")

    rival.win(rival.start("daily"))
    assert reviewed(rival, lost)["status"] == "done"
    assert error_of(player.get(route(lost))) == (403, "guarded")
    assert error_of(nobody.get(route(lost))) == (403, "guarded")

    clock.shift(timedelta(days=1))
    assert player.get(route(lost)).json()["status"] == "done"


def test_a_review_from_an_earlier_release_gains_its_reasons_and_keeps_its_findings(player, worker):
    game = played(player, THROWN)
    fresh = reviewed(player, game)
    stored = Review.objects.get()
    for move in stored.findings["key_moves"]:
        del move["reason"], move["loss"]
    Review.objects.update(findings=stored.findings, explained=False)
    bare = [move | {"reason": None, "loss": None} for move in fresh["key_moves"]]
    assert player.get(route(game)).json() == fresh | {"key_moves": bare}

    worker.call("analysis.sweep_reviews")
    moves = player.get(route(game)).json()["key_moves"]
    assert [move | {"reason": None, "loss": None} for move in moves] == bare
    assert all(move["reason"] for move in moves)
    assert moves[-1]["loss"] == fresh["key_moves"][-1]["loss"] is not None
    assert Review.objects.get().explained
