import io
import json
import os
import subprocess
import sys
from collections import Counter

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from game import solver
from game.engine.formats.board_json import board_from_json
from game.engine.moves import parse_move
from game.engine.referee import apply_moves
from game.engine.variants import RULE_SETS
from game.learning.puzzles.generator.problems import PARS, Goal, counted_moves
from game.learning.puzzles.generator.starters import read_starters
from tests.puzzles.plain_search import fewest_moves


def printed(*arguments):
    stdout = io.StringIO()
    call_command("puzzles", *arguments, stdout=stdout)
    return stdout.getvalue()


def made(*arguments):
    return list(map(json.loads, printed("--json", *arguments).splitlines()))


def check(puzzle):
    rules = RULE_SETS[puzzle["rules"]["key"]]
    end = apply_moves(
        board_from_json(puzzle["board"], rules), map(parse_move, puzzle["moves"]), rules
    )
    assert sum(not move.endswith("-f") for move in puzzle["moves"]) == puzzle["par"]
    assert fewest_moves(puzzle | {"board": end.to_json()}) == 0
    assert fewest_moves(puzzle) == puzzle["par"]
    assert solver.solve(end, rules).verdict == "winnable"


def as_printed(problem):
    return problem.to_json() | {"moves": list(map(str, problem.moves))}


@pytest.mark.parametrize(("variant", "count"), [("medium", 8), ("hard", 4), ("easy", 2)])
def test_a_plain_search_finds_the_par_of_each_new_puzzle(variant, count):
    puzzles = made("--count", count, "--seed", 1, "--variant", variant)
    assert len(puzzles) == count
    assert len({puzzle["goal"] for puzzle in puzzles}) == min(count, len(Goal))
    for puzzle in puzzles:
        assert list(puzzle) == ["rules", "board", "goal", "card", "par", "moves"]
        assert puzzle["rules"]["key"] == variant
        assert (puzzle["card"] is not None) == (puzzle["goal"] == "card")
        check(puzzle)


def test_a_plain_search_finds_the_par_of_a_starter_of_every_kind():
    for problem in {(each.goal, each.par): each for each in read_starters()}.values():
        check(as_printed(problem))


@pytest.mark.slow
def test_a_plain_search_finds_the_par_of_every_starter():
    for problem in read_starters():
        check(as_printed(problem))


def test_the_starters_are_many_varied_and_mostly_tricky():
    starters = read_starters()
    assert len({each.board for each in starters}) == len(starters) >= 500
    goals, pars = Counter(each.goal for each in starters), Counter(each.par for each in starters)
    assert min(goals[goal] for goal in Goal) >= 100
    assert set(pars) == set(PARS)
    assert min(pars.values()) >= 20
    assert sum(each.tricky for each in starters) >= 0.8 * len(starters)
    for each in starters:
        assert counted_moves(each.moves) == each.par
        assert each.is_reached(apply_moves(each.board, each.moves, each.rules))
        assert not each.card or any(each.card in pile[:-1] for pile in each.board.columns)


def test_a_seed_gives_the_same_puzzles_in_another_process_with_no_data_folder(tmp_path):
    arguments = ["puzzles", "--count", "2", "--seed", "7"]
    done = subprocess.run(
        [sys.executable, settings.BASE_DIR / "manage.py", *arguments],
        env=os.environ | {"FREECELL_DATA_DIR": str(tmp_path / "data")},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout == printed(*arguments[1:]) != printed("--count", 2, "--seed", 8)
    assert done.stdout.count("Solution: ") == 2
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("arguments", ["--count 0", "--count many", "--seed x", "--variant big"])
def test_bad_arguments_are_named(arguments):
    with pytest.raises(CommandError, match=arguments.split()[0]):
        printed(*arguments.split())
