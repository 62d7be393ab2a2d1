from datetime import timedelta

import pytest

from accounts.models import User
from game.learning.puzzles.models import Attempt, Puzzle, PuzzleRating
from tests.puzzles.puzzling import attempt, note, solution_of, solve_next
from tests.races.racing import PASSWORD, ok, sign_in, sign_up

pytestmark = pytest.mark.usefixtures("few_starters")


def history(player):
    return [each["rating"] for each in player.export()["puzzle_attempts"]]


def test_a_guests_rating_passes_to_an_account_that_has_hardly_begun(player, rival, clock, worker):
    attempt(sign_up(rival), ok(rival.get("/puzzles/daily")), [])
    clock.shift(timedelta(minutes=1))
    Puzzle.objects.filter(daily__isnull=False).update(rating=9000)
    solve_next(player, 3)
    earned, ratings = player.export()["puzzle_rating"], history(player)
    sign_in(player, rival)
    worker.run()
    assert rival.export()["puzzle_rating"] == earned
    assert history(rival) == [None, *ratings]
    assert ratings[-1] == earned["rating"]


def test_a_settled_rating_stands_and_a_rehearsal_as_a_guest_is_remembered(
    player, rival, worker, monkeypatch
):
    monkeypatch.setattr("common.batches.BATCH_ROWS", 2)
    shared = solve_next(sign_up(rival), 10)
    begun, fresh = ({"id": each.pk} for each in Puzzle.objects.filter(attempts=0)[:2])
    note(rival, begun, solution_of(begun)[:1])
    settled, ratings = rival.export()["puzzle_rating"], history(rival)
    for puzzle in (shared, begun, fresh):
        attempt(player, puzzle, [])
    sign_in(player, rival)
    worker.run()

    answers = [attempt(rival, each, solution_of(each))["me"] for each in (shared, begun, fresh)]
    assert [each["first_attempt"] for each in answers] == ["solved", "missed", "missed"]
    assert rival.export()["puzzle_rating"] == settled
    assert list(filter(None, history(rival))) == list(filter(None, ratings))
    assert (Attempt.objects.count(), PuzzleRating.objects.count()) == (12, 1)


def test_deleting_an_account_leaves_only_the_puzzles_counts(player, worker):
    puzzle = solve_next(sign_up(player))
    assert player.post("/account/delete", password=PASSWORD).status_code == 204
    worker.run()
    assert (Attempt.objects.count(), PuzzleRating.objects.count()) == (0, 0)
    assert Puzzle.objects.get(pk=puzzle["id"]).solved == 1


@pytest.mark.parametrize(
    "achieve",
    [
        solve_next,
        lambda guest: ok(guest.post("/lessons/cells/finish")),
        lambda guest: ok(guest.post("/tour/bookmark", deal=4001)),
        lambda guest: ok(guest.post("/clubs", name="Office")),
    ],
    ids=["puzzle", "lesson", "bookmark", "club"],
)
def test_a_guest_with_more_than_games_is_not_purged(player, rival, worker, clock, achieve):
    achieve(player)
    clock.shift(timedelta(days=400))
    worker.call("analysis.purge_guests")
    assert list(User.objects.values_list("username", flat=True)) == [player.username]
