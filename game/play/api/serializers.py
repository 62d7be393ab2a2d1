"""Reads requests. Whatever the engine refuses is reported in the engine's own words."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from common.api.inputs import Input
from common.refusals import RefusalError
from game.engine.actions import MAX_ACTION_LENGTH, format_action, parse_action
from game.engine.board import Board
from game.engine.formats.board_json import board_from_json
from game.engine.formats.boards import read_board
from game.engine.formats.solutions import read_solution
from game.engine.formats.titles import stated_rules
from game.engine.variants import find_rules
from game.play.api import fields
from game.play.deals.supply import describe_deal
from game.play.log.ledger import MAX_LOG_LENGTH, Entry
from game.play.models import PUBLIC_ID_LENGTH, Deal, Game
from game.play.terms import DAILY, PRACTICE, SOLO, STREAK, TERMS

DAY_MS = 24 * 3600 * 1000


class RulesInput(Input):
    difficulty = fields.DifficultyField(
        required=False, allow_null=True, allow_blank=True, help_text="Medium by default."
    )
    variant = fields.VariantField(
        required=False, allow_null=True, allow_blank=True, help_text="FreeCell by default."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `rules`."""
        return attrs | {"rules": find_rules(attrs.get("variant"), attrs.get("difficulty"))}


class DealInput(RulesInput):
    deal = fields.DealNumberField(required=False, allow_null=True)
    board = fields.BoardField(
        required=False, allow_null=True, help_text="In place of a number: JSON, or pasted text."
    )
    lines = fields.LinesField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Turns `deal` into an unsaved Deal, from a number or a board, or into None."""
        attrs = super().validate(attrs)
        number, board, rules = attrs.get("deal"), attrs.get("board"), attrs["rules"]
        if number is not None and board is not None:
            raise serializers.ValidationError("Give a deal or a board, not both.")
        source: int | Board | None
        if isinstance(board, str):
            rules = stated_rules(board, rules)
            source = read_board(board, rules, attrs.get("lines"))
        else:
            source = number if board is None else board_from_json(board, rules)
        deal = None if source is None else describe_deal(source, rules)
        return attrs | {"deal": deal, "rules": rules}


class NewGameInput(DealInput):
    """Only practice takes `deal`, `board`, `grade` or `from_game`. Otherwise any deal is drawn."""

    example = {"mode": "practice", "deal": 1}

    mode = serializers.ChoiceField([DAILY.key, SOLO.key, PRACTICE.key, STREAK.key])
    grade = fields.GradeField(help_text="Draws a winnable deal of this grade.")
    from_game = serializers.SlugField(
        required=False, max_length=PUBLIC_ID_LENGTH, help_text="A game of yours to carry on."
    )
    from_seq = serializers.IntegerField(
        required=False, min_value=0, help_text="How many of its actions to keep. All by default."
    )
    time_limit_ms = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=DAY_MS,
        help_text="The game is lost when its clock reaches this. Not for a daily.",
    )
    forfeit = serializers.BooleanField(
        default=True,
        help_text="False gives 409 `would_forfeit` if a solo with a move made would be resigned.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        chosen = bool(attrs["deal"]) + ("from_game" in attrs) + bool(attrs.get("grade"))
        terms = TERMS[attrs["mode"]]
        if chosen and not terms.own_deal:
            raise serializers.ValidationError(
                "Only practice lets you choose the deal or its grade."
            )
        if chosen > 1:
            raise serializers.ValidationError("Give only one of a deal, a grade and from_game.")
        if attrs.get("time_limit_ms") and not terms.own_time_limit:
            raise serializers.ValidationError(f"A {terms.name} has no time limit.")
        return attrs


class ActionsInput(Input):
    example = {"seq": 1, "actions": ["t6-c1"]}

    seq = serializers.IntegerField(min_value=1, help_text="The number of the first action.")
    actions = serializers.ListField(
        child=serializers.CharField(allow_blank=True),
        min_length=1,
        max_length=MAX_LOG_LENGTH,
        help_text="Each is a step, such as `t3-c1 t3-f`, or `undo`, `redo`, `restart`, `pause`, "
        "`resume` or `resign`.",
    )


class GameQuery(Input):
    actions_after = serializers.IntegerField(
        default=0,
        min_value=0,
        help_text="Leaves this many off the front of `actions`.",
    )


class HintInput(Input):
    seq = serializers.IntegerField(min_value=1, help_text="The number that the hint will take.")


class TimedActionInput(Input):
    action = serializers.CharField(max_length=MAX_ACTION_LENGTH)
    at_ms = serializers.IntegerField(default=0, min_value=0, max_value=fields.LATEST_ACTION_MS)


class SubmissionInput(DealInput):
    """Give `deal` or `board`, and `solution` or `actions`."""

    example = {"deal": 1, "solution": "6a 6b 7b"}

    solution = fields.PastedTextField(required=False, help_text="Moves as text, in any notation.")
    actions = fields.LogField(
        child=TimedActionInput(), required=False, min_length=1, max_length=MAX_LOG_LENGTH
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `entries`. They are well formed, but whether they are legal is for the worker."""
        attrs = super().validate(attrs)
        deal: Deal | None = attrs["deal"]
        if deal is None:
            raise serializers.ValidationError("Give the deal's number, or its board.")
        if ("solution" in attrs) == ("actions" in attrs):
            raise serializers.ValidationError("Give either a solution or actions.")
        if "solution" in attrs:
            log = read_solution(attrs["solution"], deal.board, deal.rules)
            return attrs | {"entries": [Entry(action, 0) for action in log]}
        return attrs | {"entries": _timed_entries(attrs["actions"])}


def _timed_entries(actions: list[dict[str, Any]]) -> list[Entry]:
    entries, at_ms = [], 0
    for timed in actions:
        at_ms = max(at_ms, timed["at_ms"])
        entries.append(Entry(format_action(parse_action(timed["action"])), at_ms))
    return entries


def idempotency_key(request: Request) -> str:
    key = request.headers.get("Idempotency-Key", "")
    limit = Game._meta.get_field("idempotency_key").max_length or 0
    if len(key) > limit or not key.isprintable():
        raise RefusalError(
            "invalid", f"An Idempotency-Key has at most {limit} printable characters."
        )
    return key
