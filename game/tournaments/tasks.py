from celery import shared_task

from common import server_time
from game.tournaments import ending, rounds
from game.tournaments.models import Tournament
from game.tournaments.scoring import END_IF_PLAYED_OUT


@shared_task(name=rounds.DRAW_AHEAD)
def draw_round(tournament_id: str, number: int) -> None:
    """Only saves an entrant the wait: whoever needs a deal that is missing draws it."""
    running = Tournament.objects.filter(pk=tournament_id, ends_at__gt=server_time.now())
    if tournament := running.first():
        rounds.draw_round(tournament, number)


@shared_task(name=END_IF_PLAYED_OUT)
def end_challenge(tournament_id: str) -> None:
    ending.end_played_out(Tournament.objects.filter(pk=tournament_id), server_time.now())


@shared_task(name="results.sweep_tournaments")
def sweep_tournaments() -> None:
    ending.sweep(server_time.now())


@shared_task(name="analysis.purge_tournaments")
def purge_tournaments() -> None:
    ending.purge_unplayed(server_time.now())
