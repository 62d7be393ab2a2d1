from celery import shared_task

from common import server_time
from game.reviews import explaining, picturing, reviewing, solving, work


@shared_task(name=work.REVIEW_GAME)
def review_game(game_id: str) -> None:
    reviewing.review_game(game_id)


@shared_task(name=work.SOLVE_BOARD)
def solve_board(solve_id: str) -> None:
    solving.solve_board(solve_id)


@shared_task(name=work.ANIMATE_GAME)
def animate_game(game_id: str) -> None:
    picturing.make_animation(game_id)


@shared_task(name="analysis.sweep_reviews")
def sweep_reviews() -> None:
    """Queues the work that went missing, deletes expired solves, and explains old reviews."""
    now = server_time.now()
    work.requeue_silent(now)
    solving.forget_old_solves(now)
    explaining.explain_old_reviews()
