from game.engine.deals import deal_board
from game.engine.replay import replay
from game.engine.variants import MEDIUM
from game.moderation.routes import copied_share, landmarks, route_of_game
from tests.engine.samples import WINNING_LOG


def route(log):
    state, fault = replay(deal_board(1, MEDIUM), MEDIUM, log)
    assert fault is None
    return route_of_game(state)


def test_a_route_names_cards_and_what_they_land_on():
    assert route(["t1-c1", "t1-c3"]) == ["6S>c", "6D>c"]


def test_other_cells_undone_moves_and_loops_leave_a_route_as_it_was():
    swapped = [
        step.replace("c1", "c_").replace("c2", "c1").replace("c_", "c2") for step in WINNING_LOG
    ]
    undone = ["t1-c1", "undo", "t2-c1", "restart", *WINNING_LOG]
    assert swapped != list(WINNING_LOG)
    assert route(swapped) == route(undone) == route(WINNING_LOG)
    assert route(["t1-c1", "c1-c2", "c2-c3", "t1-c1"]) == route(["t1-c1", "t1-c2"])


def test_padding_at_either_end_hides_nothing():
    original = route(WINNING_LOG)
    assert copied_share(["AS>c", *original, "KS>t"], original) == 1
    assert copied_share(original[::-1], original) == 0


def test_a_short_route_is_no_evidence():
    original = route(WINNING_LOG)
    assert copied_share(original, original[:15]) == 0
    assert copied_share(original, original[:16]) == 1


def test_a_near_copy_shares_landmarks_on_its_own_deal_only():
    original = route(WINNING_LOG)
    near = [*original[:20], "AS>c", *original[20:]]
    assert set(landmarks(near, 1)) & set(landmarks(original, 1))
    assert not set(landmarks(original, 2)) & set(landmarks(original, 1))
