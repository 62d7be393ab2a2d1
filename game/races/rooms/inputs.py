"""Reads a room's requests, and the socket frames that say the same."""

from typing import Any
from unicodedata import normalize

from rest_framework import serializers

from accounts.spelling import skeleton
from common.api.inputs import Input
from game.play.api.serializers import RulesInput
from game.races.models import NICKNAME_LENGTH, ROOM_NAME_LENGTH


class LabelField(serializers.CharField):
    """A line that people type, in any script. Blank is none."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, allow_blank=True, **options)

    def to_internal_value(self, data: Any) -> str:
        text = " ".join(normalize("NFC", super().to_internal_value(data)).split())
        # Persian, and some emoji, need the two joiners.
        if not text.replace("\u200c", "").replace("\u200d", "").isprintable():
            raise serializers.ValidationError("It has a character that cannot be shown.")
        if text and not skeleton(text):
            raise serializers.ValidationError("It has nothing that can be seen.")
        return text


class RoomSettingsInput(RulesInput):
    """What is left out stays as it is. A new room is medium, with fresh deals, and unlisted."""

    name = LabelField(max_length=ROOM_NAME_LENGTH)
    locked = serializers.BooleanField(required=False, help_text="Let nobody new join.")
    daily = serializers.BooleanField(
        required=False, help_text="Race today's daily, as each member's one attempt."
    )
    listed = serializers.BooleanField(
        required=False, help_text="Let anyone follow the room's races, and not only its members."
    )
    open_boards = serializers.BooleanField(
        required=False, help_text="Show the racers' cards to watchers, who could pass them on."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        wanted: dict[str, Any] = {
            name: value for name, value in attrs.items() if name not in RulesInput().fields
        }
        if attrs.get("difficulty") or attrs.get("variant"):
            wanted["rules"] = super().validate(attrs)["rules"]
        return wanted


class ReadyInput(Input):
    ready = serializers.BooleanField(default=True)


class JoinInput(Input):
    nickname = LabelField(max_length=NICKNAME_LENGTH, help_text="What this room calls you.")


class MemberInput(Input):
    username = serializers.CharField(max_length=150, help_text="Their name, or their id.")
