"""Reads requests about tournaments, challenges and seasons."""

from datetime import date, datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from rest_framework import serializers

from common.api.inputs import Input
from common.api.pagination import PageQuery
from game.play.api.fields import GradeField
from game.play.api.serializers import RulesInput
from game.races.rooms.inputs import LabelField
from game.social.models import SLUG_LENGTH
from game.tournaments.models import MOST_DEALS, NAME_LENGTH, Access, TournamentPhase

MOST_MINUTES = 14 * 24 * 60


@cache
def time_zones() -> set[str]:
    return available_timezones() - {"localtime", "Factory"}


class NameField(LabelField):
    def __init__(self, *, required: bool) -> None:
        super().__init__(max_length=NAME_LENGTH)
        self.required, self.allow_blank = required, False


class StartField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        """With no offset, it is left to be read in the tournament's time zone."""
        return value


class DayField(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        day = super().to_internal_value(value)
        if not 2000 <= day.year < 3000:
            raise serializers.ValidationError("Give a year from 2000 to 2999.")
        return day


def _deals(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MOST_DEALS, **options)


def _minutes(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=MOST_MINUTES, help_text="How long it lasts.", **options
    )


class PlayInput(RulesInput):
    hints = serializers.BooleanField(required=False, help_text="Not allowed by default.")
    grade = GradeField(help_text="For every deal. Any by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Puts `rules` in the place of their names."""
        wanted = super().validate(attrs)
        return {key: value for key, value in wanted.items() if key not in RulesInput.field_names()}


class TournamentSettingsInput(PlayInput):
    """What is left out stays as it is."""

    example = {"name": "Friday lunch"}
    # Whether naming no rules leaves them alone, or means the default ones.
    keeps_rules = True

    name = NameField(required=False)
    deals = _deals(required=False)
    minutes = _minutes(required=False)
    starts_at = StartField(
        required=False,
        allow_null=True,
        help_text="Now by default. With no offset, it is read in `time_zone`.",
    )
    time_zone = serializers.CharField(
        required=False, max_length=64, help_text="Such as `Europe/London`. UTC by default."
    )
    weekly = serializers.BooleanField(
        required=False, help_text="Repeat it each week, at the same time on that zone's clocks."
    )
    access = serializers.ChoiceField(
        Access.values, required=False, help_text="`link` by default, or `club` if one is given."
    )
    guests = serializers.BooleanField(required=False, help_text="Let guests enter, as by default.")
    bots = serializers.BooleanField(required=False, help_text="Let bots enter.")

    def validate_time_zone(self, name: str) -> str:
        if name not in time_zones():
            raise serializers.ValidationError("That is no time zone. Try one like Europe/London.")
        return name

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        wanted = super().validate(attrs)
        if self.keeps_rules and not any(map(attrs.get, RulesInput.field_names())):
            del wanted["rules"]
        return wanted


class NewTournamentInput(TournamentSettingsInput):
    """It starts now, and is for whoever has its link, unless you say otherwise."""

    example = {"name": "Friday lunch", "deals": 3, "minutes": 45}
    keeps_rules = False

    name = NameField(required=True)
    deals = _deals()
    minutes = _minutes()
    club = serializers.SlugField(
        required=False, allow_null=True, max_length=SLUG_LENGTH, help_text="You must be its admin."
    )


class NewChallengeInput(PlayInput):
    username = serializers.CharField(
        default=None,
        allow_null=True,
        allow_blank=True,
        max_length=150,
        help_text="The rival's name or id. With none, it is for whoever takes up its link.",
    )
    deals = _deals(default=1)


class TournamentListQuery(PageQuery):
    phase = serializers.ChoiceField(
        [phase.value for phase in TournamentPhase],
        default=None,
        help_text="By default, all but `finished`.",
    )
    club = serializers.SlugField(default=None, max_length=SLUG_LENGTH)
    mine = serializers.BooleanField(
        default=False, help_text="Only those that you have entered or made, and your clubs'."
    )


class ChallengeListQuery(PageQuery):
    finished = serializers.BooleanField(default=False, help_text="Those that are over instead.")


class SeasonSettingsInput(Input):
    """What is left out stays as it is."""

    example = {"name": "Spring"}

    name = NameField(required=False)
    first_day = DayField(required=False)
    last_day = DayField(required=False)


class NewSeasonInput(Input):
    example = {"name": "Spring", "first_day": "2027-03-01", "last_day": "2027-05-31"}

    name = NameField(required=True)
    first_day = DayField()
    last_day = DayField()
