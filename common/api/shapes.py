"""Strings whose format the schema states."""

from typing import Annotated

from msgspec import Meta

Day = Annotated[str, Meta(extra_json_schema={"format": "date"})]
Moment = Annotated[str, Meta(extra_json_schema={"format": "date-time"})]
