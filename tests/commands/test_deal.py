import json

import pytest
from django.core.management import CommandError

from tests.engine.samples import DEAL_1


@pytest.mark.parametrize("number", ["1", "'#1'", "001"])
def test_prints_board_text(run, number):
    assert run(f"deal {number}") == DEAL_1


@pytest.mark.parametrize(
    ("variant", "cells"),
    [("freecell", 4), ("Easy", 5), ("normal", 4), ("hard", 3), ("threecell", 3), ("twocell", 2)],
)
def test_prints_the_json_board_of_a_variant_or_difficulty(run, variant, cells):
    assert json.loads(run(f"deal 1 --json --variant {variant}")) == {
        "columns": [line.split() for line in DEAL_1.splitlines()],
        "cells": [None] * cells,
        "foundations": [[], [], [], []],
    }


@pytest.mark.parametrize("number", ["0", "-1", "8589934592", "1.5", "one"])
def test_refuses_what_is_no_deal_number(run, number):
    with pytest.raises(CommandError, match="from 1 to 8589934591"):
        run(f"deal {number}")


def test_an_unknown_variant_lists_the_known_ones(run):
    with pytest.raises(CommandError, match=r"no variant 'spider'.*bakers-game"):
        run("deal 1 --variant spider")
