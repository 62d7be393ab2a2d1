"""The guard on the pages, which know a visitor by session."""

from game.play.models import Game
from tests.reviews.games import played


def signed_in(client, game):
    client.force_login(Game.objects.get(pk=game["id"]).player)
    return client


def test_a_guarded_replay_offers_neither_review_nor_practice(player, rival, client, worker):
    lost = played(player, ["resign"], mode="daily")
    won = rival.win(rival.start("daily"))
    rival.post(f"/games/{lost['id']}/review")
    worker.run("analysis.review_game")

    for viewer, is_offered in ((lost, False), (won, True)):
        page = signed_in(client, viewer).get(f"/games/{lost['id']}/replay").text
        assert ("moves_left" in page, "Try from here" in page) == (is_offered, is_offered)


def test_the_solution_page_keeps_an_open_solo_game_from_its_player(player, client):
    game = player.start("solo")
    number = Game.objects.get(pk=game["id"]).deal.number

    assert signed_in(client, game).get(f"/deal/{number}/solution").status_code == 403


def test_the_solution_page_waits_for_the_solver_and_shows_par(client, nobody, worker):
    assert client.get("/deal/1/solution").headers["Refresh"] == "1"
    worker.run()

    page = client.get("/deal/1/solution")
    assert "Refresh" not in page.headers
    shown = [entry["action"] for entry in page.context["replays"][0]["actions"]]
    assert shown == nobody.get("/deals/1/solution").json()["moves"]
