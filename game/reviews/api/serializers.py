import json
from typing import Any

from rest_framework import serializers

from game.engine.deals import deal_board
from game.engine.formats.boards import understand_board, write_board
from game.engine.formats.titles import stated_rules
from game.engine.variants import MEDIUM
from game.play.api.fields import DealNumberField, LinesField, PastedTextField
from game.play.api.serializers import DealInput, RulesInput
from game.reviews.files.reading import Setting, read_record
from game.reviews.solving import DEFAULT_BUDGET, LARGEST_BUDGET


class SolveInput(DealInput):
    """A board, or a deal's number, to solve."""

    example = {"deal": 1}

    budget = serializers.IntegerField(
        default=DEFAULT_BUDGET,
        min_value=1,
        max_value=LARGEST_BUDGET,
        help_text="The most positions to search. When they run out, the verdict is `unknown`.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        attrs = super().validate(attrs)
        if attrs["deal"] is None:
            raise serializers.ValidationError("Give a board, or a deal's number.")
        return attrs


class PastedBoardInput(RulesInput):
    """A board as a person pasted it."""

    example = {"board": write_board(deal_board(1, MEDIUM), MEDIUM)}

    board = PastedTextField(help_text="The board, as text.")
    lines = LinesField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `understood`."""
        rules = stated_rules(attrs["board"], super().validate(attrs)["rules"])
        understood = understand_board(attrs["board"], rules, attrs.get("lines"))
        return attrs | {"rules": rules, "understood": understood}


class ImportInput(RulesInput):
    """A game from a file. The other fields are for a text that does not name its deal or rules."""

    example = {"text": "Game #1\n6a 6b 7b"}

    replay = serializers.DictField(required=False, help_text="An exported replay.")
    text = PastedTextField(
        required=False,
        help_text="A solution in either notation, fc-solve's output, or a replay's JSON.",
    )
    mine = serializers.BooleanField(
        default=False, help_text="You played it. Otherwise it is only to watch, and counts nowhere."
    )
    deal = DealNumberField(required=False, allow_null=True)
    board = PastedTextField(
        required=False, allow_null=True, allow_blank=True, help_text="The starting board, as text."
    )
    lines = LinesField()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `record`."""
        rules = super().validate(attrs)["rules"]
        if ("replay" in attrs) == ("text" in attrs):
            raise serializers.ValidationError("Give either a replay or a text.")
        board = attrs["board"] if (attrs.get("board") or "").strip() else None
        if attrs.get("deal") is not None and board:
            raise serializers.ValidationError("Give a deal or a board, not both.")
        is_named = attrs.get("variant") or attrs.get("difficulty")
        setting = Setting(rules if is_named else None, attrs.get("deal"), board, attrs.get("lines"))
        text = attrs["text"] if "text" in attrs else json.dumps(attrs["replay"])
        return attrs | {"record": read_record(text, setting)}
