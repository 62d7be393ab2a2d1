import pytest

from game.engine.variants import EASY, HARD, MEDIUM, RULE_SETS, VARIANTS, find_rules
from tests.engine.helpers import refused


def test_there_are_twenty_variants_and_easy_is_the_only_other_game():
    assert len(VARIANTS) == 20
    assert set(RULE_SETS.values()) == {*VARIANTS.values(), EASY}


def test_difficulty_is_the_number_of_cells():
    assert [find_rules(difficulty=name).cells for name in ("easy", "medium", "hard")] == [5, 4, 3]


@pytest.mark.parametrize(
    ("variant", "difficulty", "rules"),
    [
        (None, None, MEDIUM),
        ("", "normal", MEDIUM),
        ("freecell", " Easy ", EASY),
        ("threecell", None, HARD),
        ("threecell", "hard", HARD),
        ("Eight-Off", None, RULE_SETS["eight-off"]),
    ],
)
def test_names(variant, difficulty, rules):
    assert find_rules(variant, difficulty) is rules


@pytest.mark.parametrize(
    ("variant", "difficulty", "code", "phrase"),
    [
        ("spider", None, "unknown_variant", "bakers-game"),
        (None, "brutal", "unknown_difficulty", "easy, medium, hard"),
        ("twocell", "easy", "no_difficulty", "twocell"),
        ("threecell", "medium", "no_difficulty", "threecell"),
    ],
)
def test_unknown_names(variant, difficulty, code, phrase):
    with refused(code, phrase):
        find_rules(variant, difficulty)
