from typing import Any

from rest_framework import serializers

from accounts.names import NAME_RESERVED, is_reserved
from accounts.spelling import is_disguised
from common.api.inputs import Input
from common.api.pagination import PageQuery
from game.races.rooms.inputs import LabelField, MemberInput
from game.social.models import CLUB_NAME_LENGTH, Role


class ClubNameField(LabelField):
    def __init__(self, *, required: bool = True) -> None:
        super().__init__(max_length=CLUB_NAME_LENGTH)
        self.required, self.allow_blank = required, False

    def to_internal_value(self, data: Any) -> str:
        name = super().to_internal_value(data)
        if is_reserved(name):
            raise serializers.ValidationError(NAME_RESERVED)
        if is_disguised(name):
            raise serializers.ValidationError(
                "A word in it has a hidden character, or mixes Latin, Greek or Cyrillic letters."
            )
        return name


class NewClubInput(Input):
    example = {"name": "Lunch League"}

    name = ClubNameField()
    private = serializers.BooleanField(
        default=False, help_text="Only its members know of it, and joining takes an invitation."
    )


class ClubSettingsInput(Input):
    """What is left out stays as it is."""

    name = ClubNameField(required=False)
    private = serializers.BooleanField(required=False)


class InviteInput(Input):
    invite = serializers.CharField(
        default="", allow_blank=True, max_length=64, help_text="From the club's invitation link."
    )


class RemovalInput(MemberInput):
    replace_invite = serializers.BooleanField(
        default=False, help_text="Also end the link, which they could use under another name."
    )


class RoleInput(MemberInput):
    role = serializers.ChoiceField(Role.values, help_text="`owner` hands the club over.")


class ClubsQuery(PageQuery):
    search = serializers.CharField(
        default="", allow_blank=True, max_length=CLUB_NAME_LENGTH, help_text="Part of a name."
    )
    member = serializers.CharField(default=None, max_length=64, help_text="Only this player's.")
