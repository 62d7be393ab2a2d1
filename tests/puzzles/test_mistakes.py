from game import solver
from game.engine.board import Board
from game.engine.options import legal_moves
from game.engine.referee import apply_move
from game.engine.variants import MEDIUM
from tests.races.racing import ok
from tests.reviews.games import BLUNDER, BLUNDER_SEQ, THROWN, played
from tests.support.players import error_of


def reviewed(player, log):
    path = f"/games/{played(player, log)['id']}"
    assert error_of(player.get(f"{path}/mistakes")) == (409, "not_reviewed")
    player.post(f"{path}/review")
    player.worker.run("analysis.review")
    return f"{path}/mistakes"


def tries(player, path, mistake):
    """The answer to each legal move."""
    moves = legal_moves(Board.from_json(mistake["board"]), MEDIUM)
    route = f"{path}/{mistake['seq']}/tries"
    return {move: ok(player.post(route, moves=[str(move)])) for move in moves}


def test_any_move_that_keeps_the_win_mends_a_losing_one(player, rival):
    path = reviewed(player, THROWN)
    [losing] = [each for each in ok(player.get(path))["mistakes"] if each["kind"] == "losing"]
    assert (losing["seq"], losing["move"], losing["played"]) == (BLUNDER_SEQ, 24, BLUNDER)

    board, answers = Board.from_json(losing["board"]), tries(player, path, losing)
    for move, answer in answers.items():
        is_winnable = solver.prove(apply_move(board, move, MEDIUM), MEDIUM).verdict == "winnable"
        fault = "same" if str(move) == BLUNDER else "loses"
        assert answer["verdict"] == ("good" if is_winnable else fault)
    assert sum(answer["verdict"] == "good" for answer in answers.values()) > 1

    route = f"{path}/{BLUNDER_SEQ}/tries"
    assert error_of(player.post(route, moves=[BLUNDER, "t4-t2"])) == (422, "one_move_only")
    assert error_of(player.post(route, moves=["t1-t1"])) == (422, "illegal_action")
    assert player.post(route, moves=[]).status_code == 400
    assert error_of(player.post(f"{path}/9999/tries", moves=[BLUNDER])) == (404, "not_found")
    assert error_of(rival.get(path)) == error_of(rival.post(route, moves=[BLUNDER]))
    assert error_of(rival.get(path)) == (403, "not_your_game")


def test_a_detour_needs_a_shorter_way(player):
    path = reviewed(player, ["t1-c1", "t1-c2", "t4-c3", "t4-c4", "resign"])
    detour = next(each for each in ok(player.get(path))["mistakes"] if each["kind"] == "detour")
    route = f"{path}/{detour['seq']}/tries"
    assert ok(player.post(route, moves=[detour["better"]]))["verdict"] == "good"
    assert ok(player.post(route, moves=[detour["played"]]))["verdict"] == "same"
    others = legal_moves(Board.from_json(detour["board"]), MEDIUM)
    answers = (ok(player.post(route, moves=[str(move)])) for move in others)
    assert next(each for each in answers if each["verdict"] == "detour")["cost"] >= 2
