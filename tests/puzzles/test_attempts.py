from datetime import timedelta

import pytest

from game import solver
from game.engine.referee import apply_moves
from game.engine.variants import MEDIUM
from game.learning.puzzles.generator.making import shortest_ways
from game.learning.puzzles.generator.problems import Goal
from game.learning.puzzles.generator.search import Search
from game.learning.puzzles.generator.starters import read_starters
from game.learning.puzzles.generator.targets import targets_for
from game.learning.puzzles.models import Attempt, Puzzle, PuzzleRating
from game.learning.puzzles.supply import puzzle_for
from tests.puzzles.puzzling import attempt, note, solution_of, solve_next, wrong_move
from tests.races.racing import PASSWORD, ok, sign_up
from tests.support.players import error_of
from tests.support.threads import at_once

pytestmark = pytest.mark.usefixtures("few_starters")


@pytest.fixture
def puzzle(player):
    return ok(player.get("/puzzles/next"))


def other_line(verdict):
    """A stored puzzle, and a line at par that is not its solution and leaves that verdict."""
    for problem in (each for each in read_starters() if each.goal is Goal.COLUMN):
        search = Search(problem.board, MEDIUM)
        [(_, _, ends)] = shortest_ways(search, targets_for(problem.goal, problem.board))
        for line in map(search.line_to, ends):
            end = apply_moves(problem.board, line, MEDIUM)
            if tuple(line) != problem.moves and solver.solve(end, MEDIUM).verdict == verdict:
                (stored := puzzle_for(problem)).save()
                return {"id": stored.pk}, list(map(str, line))
    pytest.fail(f"No starter has another line that is {verdict}.")


def test_a_puzzle_comes_without_its_solution_and_solving_it_moves_both_ratings(player, puzzle):
    assert {"id", "rules", "board", "goal", "card", "par"} < puzzle.keys()
    solution = solution_of(puzzle)
    assert not any(move in str(puzzle) for move in solution)

    answer = attempt(player, puzzle, solution)
    assert (answer["solved"], answer["failure"], answer["solution"]) == (True, None, solution)
    assert answer["rating"] == 1500 + answer["me"]["change"] > 1500
    after = ok(player.get(f"/puzzles/{puzzle['id']}"))
    assert after["rating"] < puzzle["rating"]
    assert (after["attempts"], after["solves"], after["me"]["first_attempt"]) == (1, 1, "solved")
    assert not any(move in str(after) for move in solution)
    assert ok(player.get("/puzzles/next"))["id"] != puzzle["id"]


def test_only_a_first_attempt_is_rated(player, puzzle):
    missed = attempt(player, puzzle, [])
    assert (missed["solved"], missed["failure"]) == (False, "not_reached")
    assert missed["rating"] < 1500
    rated = Puzzle.objects.get(pk=puzzle["id"]).rating
    assert rated > puzzle["rating"]

    again = attempt(player, puzzle, missed["solution"])
    assert again["solved"]
    assert (again["rating"], again["me"]["first_attempt"]) == (missed["rating"], "missed")
    assert Puzzle.objects.get(pk=puzzle["id"]).rating == rated


def test_a_different_line_that_reaches_the_goal_at_par_is_right(player):
    puzzle, line = other_line("winnable")
    answer = attempt(player, puzzle, line)
    assert answer["solved"]
    assert answer["solution"] != line


def test_a_line_that_reaches_the_goal_but_loses_the_game_is_wrong(player):
    answer = attempt(player, *other_line("impossible"))
    assert (answer["solved"], answer["failure"]) == (False, "loses")


def test_a_line_that_takes_longer_than_par_is_wrong(player, puzzle):
    spare = Puzzle.objects.filter(goal="cells")
    stored = next(each for each in spare if None in each.board["cells"])
    cells = stored.board["cells"]
    held, free = cells.index(next(filter(None, cells))) + 1, cells.index(None) + 1
    line = [f"c{held}-c{free}", f"c{free}-c{held}", *stored.solution.split()]
    assert attempt(player, {"id": stored.pk}, line)["failure"] == "over_par"


def test_the_last_foundation_moves_of_a_finish_may_be_left_out(player, puzzle):
    stored = Puzzle.objects.filter(goal="finish")[0]
    line = stored.solution.split()
    while line[-1].endswith("-f"):
        line.pop()
    assert attempt(player, {"id": stored.pk}, line)["solved"]


def test_a_wrong_move_stands_after_a_reload_and_starting_again_is_a_miss(player, puzzle):
    solution = solution_of(puzzle)
    note(player, puzzle, [wrong_move(puzzle, solution)])
    reloaded = ok(player.get("/puzzles/next"))
    assert (reloaded["id"], reloaded["me"]["first_attempt"]) == (puzzle["id"], "open")
    assert reloaded["me"]["moves"] == [wrong_move(puzzle, solution)]

    answer = attempt(player, puzzle, solution)
    assert (answer["solved"], answer["me"]["first_attempt"]) == (True, "missed")
    assert answer["rating"] < 1500


def test_another_move_in_a_second_tab_ends_the_first_attempt(player, puzzle):
    solution = solution_of(puzzle)
    note(player, puzzle, [wrong_move(puzzle, solution)])
    assert note(player, puzzle, solution[:1])["first_attempt"] == "missed"


def test_moves_that_arrive_twice_or_late_cost_nothing(player, puzzle):
    solution = solution_of(puzzle)
    assert note(player, puzzle, [])["first_attempt"] == "untried"
    for count in (2, 1, 2, 0):
        assert note(player, puzzle, solution[:count])["moves"] == solution[:2]
    assert attempt(player, puzzle, solution)["me"]["first_attempt"] == "solved"
    assert note(player, puzzle, solution[:1])["first_attempt"] == "solved"


def test_attempts_at_one_moment_are_each_rated_once(player, rival, puzzle):
    moves = solution_of(puzzle)
    at_once(*(lambda each=each: attempt(each, puzzle, moves) for each in (player, player, rival)))
    assert Puzzle.objects.get(pk=puzzle["id"]).attempts == 2
    assert list(PuzzleRating.objects.values_list("attempts", flat=True)) == [1, 1]


def test_bad_input_is_explained_and_costs_no_attempt(player, puzzle):
    for route in ("attempts", "moves"):
        path = f"/puzzles/{puzzle['id']}/{route}"
        illegal = player.post(path, moves=[solution_of(puzzle)[0], "t1-t1"])
        assert error_of(illegal) == (422, "illegal_action")
        assert illegal.json()["error"]["seq"] == 2
        assert error_of(player.post(path, moves=["undo"])) == (422, "malformed_action")
        for body in ({}, {"moves": "t1-c1"}, {"moves": [None]}, {"moves": ["t1-c1"] * 201}):
            assert player.post(path, **body).status_code == 400
        assert error_of(player.post(f"/puzzles/missing/{route}", moves=[])) == (404, "not_found")
    assert not Attempt.objects.exists()


def test_the_next_puzzle_is_no_fresh_draw_and_follows_the_rating(player, rival, puzzle):
    assert {ok(player.get("/puzzles/next"))["id"] for _ in range(4)} == {puzzle["id"]}
    solve_next(player, 8)
    for _ in range(4):
        attempt(rival, ok(rival.get("/puzzles/next")), [])
    harder, easier = (ok(each.get("/puzzles/next")) for each in (player, rival))
    assert harder["par"] > easier["par"]


def test_someone_who_has_tried_them_all_still_gets_one(player, puzzle):
    Puzzle.objects.exclude(pk=puzzle["id"]).delete()
    attempt(player, puzzle, [])
    assert ok(player.get("/puzzles/next"))["me"]["first_attempt"] == "missed"


def test_the_daily_is_everyones_until_midnight_and_never_repeats(player, nobody, clock):
    today = ok(nobody.get("/puzzles/daily"))
    assert today["day"] == "2027-03-09"
    attempt(player, today, [])
    clock.shift(timedelta(hours=11, minutes=59))
    assert ok(player.get("/puzzles/daily"))["id"] == today["id"]
    week = []
    for _ in range(7):
        clock.shift(timedelta(days=1) if week else timedelta(minutes=1))
        week.append(ok(nobody.get("/puzzles/daily")))
    assert len({each["id"] for each in (today, *week)}) == 8
    assert [each["par"] for each in week] == [4, 4, 5, 5, 6, 3, 3]


def test_the_board_has_settled_ratings_and_keeps_bots_apart(player, rival, new_player, client):
    bot = sign_up(new_player())
    ok(bot.post("/account/bot", password=PASSWORD))
    solve_next(bot, 10)
    assert not Puzzle.objects.filter(attempts__gt=0).exists()
    solve_next(player, 10), solve_next(rival, 9)

    board = ok(player.get("/leaderboards/puzzles"))
    [row] = board["results"]
    assert (row["username"], row["attempts"], row["solved"]) == (player.username, 10, 10)
    assert (board["me"], board["total"]) == (row, 1)
    bots = ok(player.get("/leaderboards/puzzles", bots="true"))["results"]
    assert [each["username"] for each in bots] == [bot.username]
    assert player.username in player.get("/leaderboards/puzzles.csv").getvalue().decode()
    assert "10 of 10" in client.get("/leaderboards?board=puzzles").text


def test_the_next_puzzle_takes_no_more_queries_after_many(player, django_assert_num_queries):
    for count in (1, 5):
        solve_next(player, count)
        with django_assert_num_queries(8):
            ok(player.get("/puzzles/next"))
