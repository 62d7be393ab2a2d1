import json
from typing import Any

from rest_framework import serializers

from game.play.api.fields import DealNumberField
from game.play.api.serializers import DealInput, RulesInput
from game.reviews.files.reading import Setting, read_record
from game.reviews.solving import DEFAULT_BUDGET, LARGEST_BUDGET


class SolveInput(DealInput):
    """A board, or a deal's number, to solve."""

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


class ImportInput(RulesInput):
    """A game from a file. The other fields are for a text that does not name its deal or rules."""

    replay = serializers.DictField(required=False, help_text="An exported replay.")
    text = serializers.CharField(
        required=False,
        trim_whitespace=False,
        help_text="A solution in either notation, fc-solve's output, or a replay's JSON.",
    )
    deal = DealNumberField(required=False, allow_null=True)
    board = serializers.CharField(
        required=False, allow_null=True, allow_blank=True, help_text="The starting board, as text."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `record`."""
        rules = super().validate(attrs)["rules"]
        if ("replay" in attrs) == ("text" in attrs):
            raise serializers.ValidationError("Give either a replay or a text.")
        if attrs.get("deal") is not None and attrs.get("board"):
            raise serializers.ValidationError("Give a deal or a board, not both.")
        is_named = attrs.get("variant") or attrs.get("difficulty")
        setting = Setting(rules if is_named else None, attrs.get("deal"), attrs.get("board"))
        text = attrs["text"] if "text" in attrs else json.dumps(attrs["replay"])
        return attrs | {"record": read_record(text, setting)}
