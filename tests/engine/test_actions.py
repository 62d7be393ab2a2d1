import pytest

from game.engine.actions import MAX_ACTION_LENGTH, Command, format_action, parse_action
from game.engine.variants import RULE_SETS
from tests.engine.helpers import refused


@pytest.mark.parametrize("command", Command)
def test_commands_are_read_in_any_case(command):
    assert parse_action(f" {command.upper()} ") is command
    assert format_action(command) == command.value


def test_a_step_is_written_back_in_one_form():
    assert format_action(parse_action(" T3-C1  t3-f\tt6-f")) == "t3-c1 t3-f t6-f"


def test_a_step_can_send_the_largest_pack_home():
    largest = max(rules.pack_size for rules in RULE_SETS.values())
    assert len(parse_action("t12-t13x10" + " t13-f" * largest)) == largest + 1


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" ", "empty_action"),
        ("t1-f t1-c1", "malformed_step"),
        ("t1-f undo", "malformed_move"),
        ("t" * (MAX_ACTION_LENGTH + 1), "action_too_long"),
    ],
    ids=lambda value: value[:16],
)
def test_malformed_actions(text, code):
    with refused(code):
        parse_action(text)
