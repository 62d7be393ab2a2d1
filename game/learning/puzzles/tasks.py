from celery import shared_task

from common import server_time
from game.learning.puzzles import supply


@shared_task(name="analysis.top_up_puzzles")
def top_up_puzzles() -> None:
    supply.top_up(server_time.now())
