from datetime import timedelta
from random import Random

import pytest

from benchmarks.copies import disguised, honest_line
from game import solver
from game.engine.deals import deal_board
from game.engine.moves import parse_move
from game.engine.referee import apply_moves
from game.engine.state import GameState
from game.engine.variants import EASY
from game.moderation.models import Case
from game.moderation.routes import route_of_line
from game.play.models import Deal, LogEntry
from tests.support.accounts import PASSWORD, signed_up

NUMBER = 1
BOARD = deal_board(NUMBER, EASY)
OURS = "Repeats our solver's solution, move for move."
THEIRS = "Repeats another player's earlier win, move for move."


@pytest.fixture(autouse=True)
def daily(settings, monkeypatch, player, worker):
    """Today's easy daily is a known deal, drawn and analysed as any other."""
    settings.FLAG_COPIES, settings.DEAL_POOL_SIZE = True, 0
    monkeypatch.setattr(solver, "draw_winnable", lambda _: (NUMBER, solver.solve(BOARD, EASY)))
    player.start("daily", difficulty="easy")
    worker.run("analysis.analyse_deal")


def own_line(seed):
    return honest_line(BOARD, EASY, 8, Random(seed))


def win(player, line, mode="daily", **options):
    game = player.start(mode, difficulty="easy", **options)
    player.clock.shift(timedelta(minutes=2))
    assert player.act(game, *map(str, line)).status_code == 200
    player.worker.run("results.")
    return player.game(game)


@pytest.mark.parametrize(
    "line",
    [
        lambda: Deal.objects.get().solution.split(),
        lambda: solver.solve(BOARD, EASY).moves,
        lambda: solver.find_hint(GameState.begin(BOARD, EASY)).line,
    ],
    ids=["par", "first found", "hinted"],
)
def test_each_of_the_solvers_lines_is_held_back(player, line):
    assert win(player, line())["flag_reason"] == OURS
    assert player.get("/leaderboards/daily", difficulty="easy").json()["results"] == []
    assert Case.objects.get().signals == OURS


def test_the_copier_is_held_back_and_the_original_is_not(player, rival):
    original = win(player, own_line(1))
    copy = win(rival, ["t1-c1", "undo", *own_line(1)])
    assert (original["flag_reason"], copy["flag_reason"]) == (None, THEIRS)
    assert Case.objects.get(game=copy["id"]).original_id == original["id"]


def test_a_near_copy_ranks_but_goes_to_the_moderators(player, rival):
    line = own_line(1)
    win(player, line)
    # Some swaps only change which cell is used, and that is still a whole copy.
    copies = (disguised(BOARD, line, EASY, 1, Random(seed)) for seed in range(20))
    route = route_of_line(BOARD, line, EASY)
    copy = win(rival, next(each for each in copies if route_of_line(BOARD, each, EASY) != route))
    assert not copy["flagged"]
    assert Case.objects.get().signals.endswith("% of another player's earlier win.")


def test_players_who_find_their_own_ways_are_left_alone(new_player):
    assert [win(new_player(), own_line(seed))["flagged"] for seed in range(8)] == [False] * 8
    assert not Case.objects.exists()


def hinted(player):
    game = player.start("daily", difficulty="easy")
    return parse_move(player.post(f"/games/{game['id']}/hint", seq=game["seq"] + 1).json()["move"])


def test_following_three_hints_is_no_offence(player):
    game, moves = player.start("daily", difficulty="easy"), []
    for _ in range(3):
        moves.append(hinted(player))
        player.act(game, str(moves[-1]))
    won = win(player, honest_line(apply_moves(BOARD, moves, EASY), EASY, 8, Random(1)))
    assert (won["stars"], won["flagged"], Case.objects.exists()) == (2, False, False)


def test_a_late_hint_does_not_make_the_players_own_moves_ours(player):
    line = own_line(1)
    player.act(player.start("daily", difficulty="easy"), *map(str, line[:-10]))
    hinted(player)
    assert not win(player, line[-10:])["flagged"]
    assert not Case.objects.exists()


def test_playing_out_the_unseen_line_behind_a_hint_is_held_back(player):
    player.act(player.start("daily", difficulty="easy"), "t1-c1", "t2-c2", "t3-c3")
    hinted(player)
    unseen = LogEntry.objects.get(action="hint").advice.split()[4:]
    assert win(player, unseen)["flag_reason"] == "Repeats the line behind a hint, move for move."


def test_a_bot_may_copy_but_may_not_be_copied(player, rival, new_player):
    other_bot = new_player()
    for bot, name in ((player, "Bot"), (other_bot, "Droid")):
        signed_up(bot, name).post("/account/bot", password=PASSWORD)
        assert not win(bot, own_line(1))["flagged"]
    assert win(rival, own_line(1))["flag_reason"] == THEIRS


def test_practice_is_not_examined(player):
    win(player, own_line(1))
    assert not win(player, solver.solve(BOARD, EASY).moves, "practice", deal=NUMBER)["flagged"]


def test_the_operator_can_turn_it_off(player, settings):
    settings.FLAG_COPIES = False
    assert not win(player, solver.solve(BOARD, EASY).moves)["flagged"]
