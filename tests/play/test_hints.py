from unittest.mock import patch

from game.play.deals import solver_gate
from game.play.models import LogEntry
from tests.support.players import error_of


def hint(player, game, seq):
    return player.post(f"/games/{game['id']}/hint", seq=seq)


def test_three_hints_are_playable_and_cost_stars_after_a_reload(player):
    game = player.start("daily")
    for seq in (1, 3, 5):
        given = hint(player, game, seq).json()
        assert (given["verdict"], given["seq"]) == ("winnable", seq)
        assert player.act(game, given["move"], seq=seq + 1).status_code == 200
    assert player.game(game)["hints_left"] == 0
    assert hint(player, game, 7).json()["error"]["reason"] == "no_hints_left"
    assert player.win(game)["stars"] == 2


def test_a_retry_gets_the_same_hint_for_nothing(player):
    game = player.start(deal=1)
    first = hint(player, game, 1).json()
    player.act(game, "t8-c4")
    assert hint(player, game, 1).json() == first
    assert player.game(game)["hints_left"] == 2
    assert error_of(hint(player, game, 2)) == error_of(hint(player, game, 4)) == (409, "conflict")


def test_a_hint_that_finds_no_move_is_free(player):
    game = player.start(deal=11982)
    given = hint(player, game, 1).json()
    assert given == {"move": None, "reason": None, "verdict": "impossible", "seq": 0, "undos": None}
    assert player.game(game)["hints_left"] == 3


def test_a_lost_position_says_how_far_back_to_go(player):
    game = player.start(deal=1, difficulty="hard")
    player.act(game, "t1-c1", "t1-c2", "t4-c3")
    given = hint(player, game, 4).json()
    assert (given["move"], given["verdict"]) == (None, "impossible")
    player.act(game, *["undo"] * given["undos"])
    assert hint(player, game, 4 + given["undos"]).json()["verdict"] == "winnable"


def test_hints_are_for_the_owner_of_an_open_game(player, rival):
    game = player.start(deal=1)
    assert error_of(hint(rival, game, 1)) == (403, "not_your_game")
    player.act(game, "resign")
    assert error_of(hint(player, game, 2)) == (409, "game_over")


def test_a_full_queue_for_the_solver_refuses_at_once(player):
    game = player.start(deal=1)
    with patch.dict(solver_gate._asked, dict.fromkeys(range(-1 - solver_gate.MOST_WAITING, 0), 1)):
        refused = hint(player, game, 1)
    assert error_of(refused) == (503, "solver_busy")
    assert refused.headers["Retry-After"] == "2"
    assert hint(player, game, 1).status_code == 200


def test_a_hint_says_why_from_the_line_that_was_logged_with_it(player):
    """No reason is stored, so the hints of earlier releases have theirs too."""
    game = player.start(deal=1)
    player.act(game, "t1-c1", "undo", "t6-c1")
    hint(player, game, 4)
    player.act(game, "t8-c4")
    LogEntry.objects.filter(seq=4).update(advice="t6-c2 t6-c1 t6-c2 t6-f t6-f")

    again = hint(player, game, 4).json()
    assert again["reason"] == {"code": "frees", "card": "AC", "moves": 1}
