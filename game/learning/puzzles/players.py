"""A guest's attempts pass to the account, which keeps its own rating once that has settled."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, TypedDict

from django.db.models import Exists, OuterRef, QuerySet

from accounts.lifecycle import RowKeeper
from accounts.models import User
from common.api.shapes import Moment
from common.batches import delete_batch, first_batch, shown_in_batches
from game.learning.puzzles.models import Attempt, PuzzleRating
from game.learning.puzzles.rating import rating_of


class ExportedPuzzleRating(TypedDict):
    rating: int
    provisional: bool
    attempts: int
    solved: int


class ExportedPuzzleAttempt(TypedDict):
    """`solved` is null while it is open. `rating` is the player's, after it."""

    puzzle: str
    at: Moment
    moves: list[str]
    solved: bool | None
    rating: int | None
    change: int | None


class PuzzlesExport(TypedDict):
    puzzle_rating: ExportedPuzzleRating | None
    puzzle_attempts: Iterator[list[ExportedPuzzleAttempt]]


class Keeper(RowKeeper):
    tables = {PuzzleRating: "puzzle_rating", Attempt: "puzzle_attempts"}

    def achievements(self) -> list[QuerySet[Any]]:
        return [PuzzleRating.objects.all()]

    def merge(self, guest: User, account: User) -> None:
        theirs, own = rating_of(guest), rating_of(account)
        if own.provisional and theirs.attempts > own.attempts:
            account.puzzle_attempts.exclude(rating=None).update(rating=None, change=None)
            PuzzleRating.objects.filter(player=account).delete()
            PuzzleRating.objects.filter(player=guest).update(player=account)

    def merge_step(self, guest: User, account: User) -> bool:
        batch = first_batch(guest.puzzle_attempts.all())
        # The guest may have seen the solution, so the account's open attempt is no longer clean.
        ended = batch.exclude(solved=None).values("puzzle")
        account.puzzle_attempts.filter(solved=None, puzzle__in=ended).delete()
        repeated = Exists(account.puzzle_attempts.filter(puzzle=OuterRef("puzzle")))
        dropped, _ = batch.filter(repeated).delete()
        if PuzzleRating.objects.filter(player=guest).exists():
            # Their rating was left behind, and its history is not the account's.
            batch.update(rating=None, change=None)
        return bool(batch.update(player=account) + dropped)

    def delete_step(self, player: User) -> bool:
        return delete_batch(player.puzzle_attempts.all())

    def export(self, player: User, now: datetime) -> PuzzlesExport:
        attempts = player.puzzle_attempts.all()
        return {
            "puzzle_rating": _exported_rating(rating_of(player)),
            "puzzle_attempts": shown_in_batches(attempts, ("at", "pk"), _exported_attempt),
        }


def _exported_rating(own: PuzzleRating) -> ExportedPuzzleRating | None:
    if not own.attempts:
        return None
    return {
        "rating": own.rating,
        "provisional": own.provisional,
        "attempts": own.attempts,
        "solved": own.solved,
    }


def _exported_attempt(attempt: Attempt) -> ExportedPuzzleAttempt:
    return {
        "puzzle": attempt.puzzle_id,
        "at": attempt.at.isoformat(),
        "moves": attempt.moves.split(),
        "solved": attempt.solved,
        "rating": attempt.rating,
        "change": attempt.change,
    }
