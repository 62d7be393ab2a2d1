import json
import re

import pytest
from django.core.management import CommandError

from game.engine.deals import deal_board
from game.engine.replay import replay
from game.engine.variants import MEDIUM, RULE_SETS


def answers(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize(("variant", "key"), [("freecell", "medium"), ("selective", "selective")])
def test_json_holds_moves_that_win(run, variant, key):
    rules = RULE_SETS[key]
    found = answers(run(f"solve --deals '1-3, 617' --variant {variant} --json"))
    assert [answer["deal"] for answer in found] == [1, 2, 3, 617]
    for answer in found:
        state, fault = replay(deal_board(answer["deal"], rules), rules, answer["moves"])
        assert (answer["verdict"], state.won, fault) == ("winnable", True, None)


def test_an_impossible_deal_has_no_moves(run):
    assert answers(run("solve --deals 169 --cells 3 --json")) == [
        {"deal": 169, "verdict": "impossible", "moves": []}
    ]
    assert run("solve --deals 169 --variant hard") == "Deal 169: impossible\n"


def test_jobs_change_neither_the_answers_nor_their_order(run):
    assert run("solve --deals 1-60 --json --jobs 3") == run("solve --deals 1-60 --json")


@pytest.mark.parametrize("jobs", [1, 2])
def test_summary_counts_verdicts_and_lists_the_deals_not_won(run, jobs):
    assert run(f"solve --deals 11900-11999,1 --summary --jobs {jobs}") == (
        "101 deals: 100 winnable, 1 impossible, 0 unknown\nImpossible: 11982\n"
    )


def test_short_solutions_are_shorter_and_their_summary_has_the_mean(run):
    quick, short = (
        sum(len(answer["moves"]) for answer in answers(run(f"solve --deals 1-2 --json {option}")))
        for option in ("", "--short")
    )
    assert short < quick
    assert f"Mean moves: {short / 2:.2f}\n" in run("solve --deals 1-2 --short --summary")


@pytest.mark.parametrize("form", ["", "--json", "--standard"])
def test_verify_accepts_each_form_of_output(run, form):
    length = re.match(r"Deal 12: winnable in (\d+) moves\n", run("solve --deals 12"))[1]
    output = run(f"solve --deals 12 {form}")
    assert run("verify --deal 12 -", stdin=output) == f"Won in {length} moves.\n"


def test_a_board_has_no_deal_number(run):
    board = run("deal 1")
    [answer] = answers(run("solve --board - --json", stdin=board))
    assert answer["deal"] is None
    assert replay(deal_board(1, MEDIUM), MEDIUM, answer["moves"]).state.won
    assert run("solve --board - --cells 0", stdin=board) == "Board: impossible\n"
    assert run("solve --board - --summary", stdin=board).startswith("1 deal: 1 winnable,")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--deals 9-1", "runs backwards"),
        ("--deals 1-", "'' is not a deal number"),
        ("--deals 1-32,000", "'000' is not a deal number"),
        ("--deals 1-2-3", "'2-3' is not a deal number"),
        ("--deals 1 --jobs 0", "from 1 to 256"),
        ("--deals 1 --json --summary", "not allowed with"),
        ("--deals 1 --board -", "not allowed with"),
        ("--deals 1 --variant triple --standard", "Standard notation names 9 columns"),
        ("--board -", "Standard input: There are no cards here"),
    ],
)
def test_bad_arguments(run, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(f"solve {arguments}")
