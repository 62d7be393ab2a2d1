"""The puzzle trainer, whose script opens the puzzle that the address names, and one's mistakes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.sessions import player_of
from common import server_time
from game.learning.puzzles.choosing import find_puzzle
from game.learning.puzzles.mistakes import NotReviewedError, mistakes_in


@require_safe
@ensure_csrf_cookie
def trainer(request: HttpRequest, puzzle_id: str = "", is_daily: bool = False) -> HttpResponse:
    puzzle = find_puzzle(puzzle_id) if puzzle_id else None
    return render(request, "puzzles/trainer.html", {"puzzle": puzzle, "is_daily": is_daily})


@require_safe
@ensure_csrf_cookie
def mistakes(request: HttpRequest, game_id: str) -> HttpResponse:
    try:
        found = mistakes_in(game_id, player_of(request), server_time.now())
    except NotReviewedError:
        return redirect(f"{reverse('replay', args=[game_id])}?review")
    return render(request, "puzzles/mistakes.html", {"found": found.to_json()})
