import json

import pytest
from django.core.management import CommandError


def test_json_has_a_line_a_deal_in_the_order_asked(run):
    printed = run("grade --deals 11982,164,1-3 --json --jobs 3")
    lines = list(map(json.loads, printed.splitlines()))
    assert lines[0] == {"deal": 11982, "fewest_cells": 5, "hardness": 100, "grade": 10}
    assert [line["deal"] for line in lines] == [11982, 164, 1, 2, 3]
    assert lines[1]["fewest_cells"] == 0


def test_a_variant_has_its_own_grades(run):
    assert run("grade --deals 169 --variant hard").endswith("fewest cells 4 (impossible)\n")
    assert run("grade --deals 169").endswith("fewest cells 4\n")
    assert run("grade --deals 1 --variant triple").endswith("fewest cells unknown\n")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("", "--deals"),
        ("--deals 0", "not a deal number"),
        ("--deals 9-1", "runs backwards"),
        ("--deals 1 --jobs 0", "number of jobs"),
        ("--deals 1 --variant spider", "no variant"),
    ],
)
def test_bad_options_are_explained(run, options, words):
    with pytest.raises(CommandError, match=words):
        run(f"grade {options}")
