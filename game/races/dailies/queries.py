"""Reads the day or the month that is asked for."""

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from common.api.inputs import Input


@extend_schema_field({"type": "string", "pattern": r"^[12]\d{3}-(0[1-9]|1[0-2])$"})
class MonthField(serializers.DateField):
    pass


class MonthQuery(Input):
    month = MonthField(
        required=False, input_formats=["%Y-%m"], help_text="Such as 2027-03. This one by default."
    )


class DayQuery(Input):
    date = serializers.DateField(required=False, help_text="Today by default.")
