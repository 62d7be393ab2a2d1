"""The searches with which a new server begins. Runs in a server's shell."""

from game.engine.variants import DIFFICULTIES
from game.learning.puzzles.tasks import top_up_puzzles
from game.play import tasks
from game.play.models import Deal
from game.races.tasks import prepare_dailies


def stock():
    prepare_dailies()
    top_up_puzzles()
    for rules_key in DIFFICULTIES:
        tasks.fill_pool(rules_key)
    for deal in Deal.objects.filter(analysed=False):
        tasks.analyse_deal(deal.pk)
