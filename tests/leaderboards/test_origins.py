"""What counts as playing."""

import pytest
from django.core.management import call_command

from tests.support.winning import winning_steps


def board(viewer):
    rows = viewer.get("/leaderboards/deal", deal=1).json()["results"]
    return [(row["username"], row["wins"], row["game"]) for row in rows]


def history(player):
    return player.get(f"/players/{player.username}/games").json()["results"]


def bring_in(player, route, **more):
    text = " ".join(winning_steps(player.start(deal=1)))
    field = "text" if route == "/imports" else "solution"
    game = player.post(route, deal=1, **{field: text}, **more).json()
    player.worker.run("results.")
    return player.game(game)


def test_a_solution_that_is_imported_to_watch_counts_nowhere(player):
    game = bring_in(player, "/imports")
    assert (board(player), history(player)) == ([], [])
    page = player.http.get(f"/games/{game['id']}/replay").text
    assert "Imported to watch" in page
    assert "3 stars" not in page


@pytest.mark.parametrize(
    ("route", "origin"), [("/imports", "imported"), ("/submissions", "submitted")]
)
def test_a_win_from_elsewhere_is_marked_ranks_below_and_counts_once(player, rival, route, origin):
    sent, _ = (bring_in(player, route, mine=True) for _ in range(2))
    slower = rival.win(rival.start(deal=1), undos=2)
    assert slower["moves"] > sent["moves"]
    assert [row[:2] for row in board(player)] == [(rival.username, 1), (player.username, 1)]
    assert player.get("/leaderboards/deal", deal=1).json()["me"]["origin"] == origin
    assert {row["origin"] for row in history(player)} == {origin}
    for path in ("/leaderboards?board=deal&deal=1", f"/players/{player.username}"):
        assert origin.title() in player.http.get(path).text

    played = player.win(player.start(deal=1), undos=3)
    assert board(player)[1] == (player.username, 1, played["id"])
    call_command("rebuild_leaderboards", "--check")


def test_trying_from_the_last_move_of_a_win_is_no_second_win(player):
    won = player.win(player.start(deal=1))
    again = player.start(from_game=won["id"], from_seq=won["seq"] - 1)
    pasted = player.start(board=again["board"])
    for game in (again, pasted):
        assert player.win(game, seconds=1)["time_ms"] is None
    assert board(player) == [(player.username, 1, won["id"])]
    assert sorted(row["origin"] for row in history(player)) == ["carried", "carried", "played"]
    assert player.start(from_game=again["id"], from_seq=0)["origin"] == "played"


def test_a_deal_that_is_left_with_no_move_is_no_loss_and_no_history(player):
    for _ in range(3):
        solo = player.start("solo")
    player.act(player.start("daily"), "resign")

    def played():
        return player.get(f"/players/{player.username}").json()["records"][1]["played"]

    assert (played(), history(player)) == (0, [])
    player.act(solo, "t1-c1", "undo")
    player.start("solo")
    assert (played(), [row["id"] for row in history(player)]) == (1, [solo["id"]])
