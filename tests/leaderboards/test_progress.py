"""Win rate by grade, moves over par and puzzle rating, in the API and on the profile."""

from datetime import timedelta

from game.play.models import Deal, Origin, Status
from tests.puzzles.puzzling import attempt, solution_of


def graded(game, grade, par=None):
    Deal.objects.filter(pk=game.deal_id).update(grade=grade, par=par)


def values(points):
    return [point["value"] for point in points]


def test_grades_and_par_count_the_whole_deals_that_were_played_here(records, client):
    graded(records.win("ann", mode="solo", moves=100), 2, par=80)
    graded(records.win("ann", mode="practice", moves=79), 7, par=80)
    graded(records.game("ann", Status.LOST, mode="practice"), 7, par=80)
    graded(records.win("ann", mode="solo"), None)
    for left_out in (
        records.game("ann", Status.LOST, mode="solo", moves=0),
        records.game("ann", Status.PLAYING, mode="practice"),
        records.win("ann", mode="practice", origin=Origin.SUBMITTED),
        records.win("ann", mode="solo", flag_reason="Too fast."),
        records.win("ann", mode="solo", rules="hard"),
        records.win("ann", mode="room", private=True),
    ):
        graded(left_out, 2, par=50)

    progress = records.get("/players/ann/progress").json()
    assert progress["grades"] == [
        {"grade": 2, "played": 1, "won": 1},
        {"grade": 7, "played": 2, "won": 1},
    ]
    assert values(progress["moves_over_par"]) == [20, -1]
    page = client.get("/players/ann?difficulty=medium").text
    assert all(each in page for each in ("won 1 of 2", ">50%</td>", ">\N{MINUS SIGN}1</td>"))


def test_only_the_latest_games_count(records, monkeypatch):
    monkeypatch.setattr("leaderboards.progress.RECENT_GAMES", 2)
    for days_ago in (1, 2, 3):
        graded(records.win("ann", mode="solo", days_ago=days_ago), days_ago)
    assert [row["grade"] for row in records.get("/players/ann/progress").json()["grades"]] == [1, 2]


def test_a_guarded_deal_shows_no_grade_or_par_until_its_guard_lifts(player, nobody, clock):
    number = player.win(player.start("daily"))["deal"]
    # The same shuffle under other rules gives it away too.
    player.act(player.start(deal=number, difficulty="easy"), "t1-c1", "resign")
    Deal.objects.update(grade=4, par=70)

    def counts():
        route = f"/players/{player.username}/progress"
        shown = [nobody.get(f"{route}?difficulty={key}").json() for key in ("medium", "easy")]
        return [(len(each["grades"]), len(each["moves_over_par"])) for each in shown]

    assert counts() == [(0, 0), (0, 0)]
    clock.shift(timedelta(days=1))
    assert counts() == [(1, 1), (1, 0)]


def test_a_guest_who_has_only_solved_puzzles_has_their_rating_charted(player, nobody):
    ratings = []
    for _ in range(2):
        puzzle = player.get("/puzzles/next").json()
        ratings.append(attempt(player, puzzle, solution_of(puzzle))["rating"])
    progress = nobody.get(f"/players/{player.username}/progress").json()
    assert values(progress["puzzle_ratings"]) == ratings
    page = nobody.http.get(f"/players/{player.username}").text
    assert f"Puzzle rating, over 2 puzzles: from {ratings[0]} to {ratings[1]}." in page
