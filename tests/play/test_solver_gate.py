from concurrent.futures import ThreadPoolExecutor

import pytest

from common.refusals import UnavailableError
from game.play.deals import solver_gate
from game.play.deals.solver_gate import solver_turn
from tests.support.processes import eventually

HOG, OTHER, THIRD = 1, 2, 3


def test_a_player_has_one_place_in_line_and_one_search_more_behind_everyone():
    served = []

    def search(player):
        with solver_turn(player):
            served.append(player)

    with ThreadPoolExecutor(3) as threads, solver_turn(HOG):
        for player, asked in ((HOG, 2), (OTHER, 3), (THIRD, 4)):
            threads.submit(search, player)
            eventually(lambda asked=asked: solver_gate._asked.total() == asked, interval=0.001)
        with pytest.raises(UnavailableError):
            search(HOG)
    assert served == [OTHER, THIRD, HOG]
