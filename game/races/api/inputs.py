"""Reads requests, and the socket frames that say the same."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from config.api.inputs import Input
from game.play.api.serializers import RulesInput
from game.play.models import PUBLIC_ID_LENGTH


class RoomSettingsInput(RulesInput):
    """What is left out stays as it is. A new room is medium, with fresh deals, and listed."""

    daily = serializers.BooleanField(
        required=False, help_text="Race today's daily, as each member's one attempt."
    )
    listed = serializers.BooleanField(
        required=False, help_text="Show the room's races among those under way."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        wanted: dict[str, Any] = {
            name: attrs[name] for name in ("daily", "listed") if name in attrs
        }
        if attrs.get("difficulty") or attrs.get("variant"):
            wanted["rules"] = super().validate(attrs)["rules"]
        return wanted


class ReadyInput(Input):
    ready = serializers.BooleanField(default=True)


class QueueInput(RulesInput):
    """Easy, medium or hard. Medium by default."""


class GhostRaceInput(RulesInput):
    """A run to beat, or else the rules of a deal for the server to choose."""

    game = serializers.SlugField(
        required=False, max_length=PUBLIC_ID_LENGTH, help_text="A won game."
    )


@extend_schema_field({"type": "string", "pattern": r"^[12]\d{3}-(0[1-9]|1[0-2])$"})
class MonthField(serializers.DateField):
    pass


class MonthQuery(Input):
    month = MonthField(
        required=False, input_formats=["%Y-%m"], help_text="Such as 2027-03. This one by default."
    )


class DayQuery(Input):
    date = serializers.DateField(required=False, help_text="Today by default.")
