"""Games of deal 1 whose turning points are known."""

from game.engine.deals import deal_board
from game.engine.variants import MEDIUM
from game.reviews.analysis.course import Course
from game.reviews.analysis.findings import findings_of
from game.reviews.analysis.inquiry import Inquiry
from tests.engine.samples import WINNING_LOG

START = deal_board(1, MEDIUM)
SOUND_OPENING = WINNING_LOG[:18]
BLUNDER = "t1-t8"
BLUNDER_SEQ = len(SOUND_OPENING) + 1
# The player does not notice at once.
THROWN = [*SOUND_OPENING, BLUNDER, "t4-t2", "t6-t8", "resign"]


def inquire(log, start=START, rules=MEDIUM, notes=None):
    inquiry = Inquiry(Course(start, rules, log), notes)
    for _ in inquiry.run():
        pass
    return inquiry


def review(log, start=START, rules=MEDIUM):
    return findings_of(inquire(log, start, rules).course)


def played(player, log, **options):
    game = player.start(**(options or {"deal": 1}))
    response = player.act(game, *log)
    assert response.status_code == 200, response.json()
    player.worker.run("results.")
    return player.game(game)
